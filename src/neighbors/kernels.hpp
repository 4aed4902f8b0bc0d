#pragma once

#include <span>
#include <vector>

#include "takens/core/buffer.hpp"
#include "takens/neighbors/nearest.hpp"

namespace takens::kernels {

/// The most doubles in a vector on any instruction set.
inline constexpr int max_lanes = 8;

/// A squared distance from here up means "not a neighbour". It is finite, so that a row can be
/// packed into its low bits.
inline constexpr double far = 0x1p900;
/// The coordinate of a point that a sibling does not have: it is `far` from every real one.
inline constexpr double absent = 0x1p460;
/// Fills the result of a query that has too few neighbours.
inline constexpr Row no_row = -1;

/// Sets of a leaf's points are 32-bit masks. This place, past any leaf, pads a group of four.
inline constexpr int no_point = 32;
static_assert(KdTree::leaf_size <= no_point);

/// A row as a double that compares like the row and holds it in its lowest bits.
constexpr double stamp_of(Row row) { return 0x1p52 + row; }

/// One search, as the kernels read it.
struct Search {
  Search(const KdTree& library, const Points& points, const NeighborRule& neighbor_rule);

  const KdTree& tree;
  const Points& queries;
  const NeighborRule& rule;
  std::vector<int> order;
  /// By position, and NaN for the points that lack the rule's margin.
  std::vector<double> stamps;
};

/// Writes the neighbours to found[query][rank].
void search_tree(const Search& search, Row* found);

/// The added coordinate of some siblings, or `absent`, in rows of `width` values.
struct SiblingValues {
  int width;  ///< A multiple of `max_lanes`.
  const double* by_position;
  const double* by_query;  ///< In the search's order.
};

/// Writes the neighbours to found[query][sibling][rank].
void search_siblings(const Search& search, const SiblingValues& values, Row* found);

}  // namespace takens::kernels
