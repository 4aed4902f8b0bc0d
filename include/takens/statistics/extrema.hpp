#pragma once

#include <span>
#include <vector>

namespace takens {

/// The positions of a curve's strict local maxima. The first point can be one and the last cannot,
/// a plateau counts at its start, and NaN is skipped. Without any, the global maximum is given.
std::vector<int> peaks(std::span<const double> curve);

/// The same for minima.
std::vector<int> troughs(std::span<const double> curve);

}  // namespace takens
