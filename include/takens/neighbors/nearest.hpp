#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "takens/neighbors/kd_tree.hpp"
#include "takens/series/points.hpp"

namespace takens {

/// As a Theiler window: exclude nothing, not even the query's own row.
inline constexpr int no_theiler = -1;

/// What counts as a neighbour. Every exclusion applies during the search.
struct NeighborRule {
  int k = 1;
  /// A neighbour in the query's segment is more than this many rows away from it.
  int theiler = 0;
  std::span<const RowRange> segments;
  /// A neighbour has this margin in its segment.
  Margin margin;
};

/// The k nearest neighbours of each query by Euclidean distance, nearest first; equal distances go
/// to the smaller row. Queries keep their order, and those without k neighbours are left out.
struct Neighbors {
  int k = 0;
  std::vector<Row> queries;
  std::vector<Row> rows;

  int size() const { return static_cast<int>(queries.size()); }
  std::span<const Row> of(int query) const {
    return std::span(rows).subspan(static_cast<std::size_t>(query) * k, k);
  }
};

/// Exact neighbours among the points of `library`. Passing `library.points()` itself as `queries`
/// saves sorting them.
Neighbors nearest(const KdTree& library, const Points& queries, const NeighborRule& rule);

/// A state space that is its parent's plus one axis.
struct Sibling {
  Axis axis;
  /// Its queries and its library are the parent's rows that have this margin and a value on `axis`.
  Margin margin;
};

/// Receives the neighbours in one sibling's space. Called in parallel, once per sibling.
using SiblingVisitor = std::function<void(int sibling, const Neighbors&)>;

/// Exact neighbours in the space of every sibling, for queries on the parent's axes. Many siblings
/// share one walk of the parent's tree, because a distance in the parent bounds all of theirs.
void nearest_in_siblings(const KdTree& parent, const Points& queries,
                         std::span<const Sibling> siblings, const NeighborRule& rule,
                         const SiblingVisitor& visit);

}  // namespace takens
