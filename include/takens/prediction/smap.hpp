#pragma once

#include <span>
#include <vector>

#include "takens/neighbors/nearest.hpp"

namespace takens {

struct SmapOptions {
  /// How local each fit is. 0 gives one global linear model.
  std::vector<double> thetas{0, 0.1, 0.3, 0.5, 1, 2, 3, 4, 6, 8};
  /// Library rows this close to the query, in its segment, are left out. With the library as its
  /// own queries, 0 is leave-one-out.
  int theiler = no_theiler;
  std::span<const RowRange> segments;
  /// Damps each slope by this share of its axis's spread. The default only absorbs round-off, so
  /// that axes which depend on each other do no harm.
  double ridge = 1e-14;
  bool keep_coefficients = false;
};

/// The answer for one θ. It is NaN for a query with no more library rows than dimensions.
struct SmapFit {
  double theta = 0;
  std::vector<double> predictions;
  /// For each query the intercept, then a slope for each axis.
  std::vector<double> coefficients;
};

/// S-map (Sugihara 1994): for each query a plane through the whole library, which minimises the sum
/// of (w * residual)² with w = exp(-θ distance / mean distance). All θ share one pass over the
/// distances. The queries may lie on other axes than the library; no vector, and no target in the
/// library, may be missing. Time grows as library times queries.
std::vector<SmapFit> smap(const Points& library, Axis target, const Points& queries,
                          const SmapOptions& options = {});

}  // namespace takens
