#pragma once

#include <span>
#include <vector>

#include "takens/neighbors/nearest.hpp"
#include "takens/series/signal.hpp"
#include "takens/statistics/weighted_mean.hpp"

namespace takens::kernels {

struct Neighborhoods {
  const Signal& signal;
  const Neighbors& neighbors;
  std::span<const double> weights;  ///< Empty for equal weights.
};

/// Each kernel follows every neighbourhood along a signal, by first .. first + count - 1 rows, and
/// returns one mean per shift. A term that reads a missing value is left out.
struct Shifts {
  int first;
  int count;
};

/// The continuity statistic's ε*, from 13 neighbours.
std::vector<WeightedMean> continuity_radii(const Neighborhoods& input, Shifts shifts);

/// The variance of a query and its neighbours.
std::vector<WeightedMean> neighborhood_variances(const Neighborhoods& input, Shifts shifts);

}  // namespace takens::kernels
