#pragma once

#include <optional>
#include <span>
#include <vector>

#include "takens/neighbors/nearest.hpp"

namespace takens {

struct SimplexOptions {
  /// By default one more than the dimension.
  std::optional<int> neighbors;
  /// Library rows this close to the query, in its segment, are left out. With the library as its
  /// own queries, 0 is leave-one-out.
  int theiler = no_theiler;
  std::span<const RowRange> segments;
  /// Weights are exp(-distance / max(nearest distance, least_distance)).
  double least_distance = 0;
};

/// Simplex projection: `target` at each query, estimated from its values at the nearest rows of
/// `library`. NaN for a query with too few neighbours. The queries may lie on other axes than the
/// library; no vector, and no target in the library, may be missing.
std::vector<double> simplex(const KdTree& library, Axis target, const Points& queries,
                            const SimplexOptions& options = {});

}  // namespace takens
