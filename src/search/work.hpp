#pragma once

#include <algorithm>
#include <cmath>

#include "takens/search/space.hpp"

namespace takens {

/// What expanding a node costs, in the units of `SearchOptions::work_budget`. The weights are
/// nanoseconds, fitted to searches of clean, noisy and rounded series of 2,000 to 200,000 rows.
inline double expansion_work(const SearchSpace& space, int dimension, int candidates) {
  const double rows = space.series().rows();
  const double queries = std::min<double>(rows, space.options().max_queries);
  const double search = std::min(40 * std::pow(1.3, dimension), rows / 100);
  // The children of a root each build a tree; later ones share their parent's.
  const double per_row = dimension == 1 ? 60 : 10;
  const double per_candidate = per_row * rows + queries * (search + 0.15 * space.max_lag());
  return 1e-9 * (12 * queries * search + candidates * per_candidate);
}

}  // namespace takens
