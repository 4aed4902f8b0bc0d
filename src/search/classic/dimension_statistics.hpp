#pragma once

#include <functional>
#include <vector>

#include "takens/search/space.hpp"

namespace takens {

/// Called with the dimensions 1, 2, ... in turn, since each reuses the work of the one before.
/// Gives NaN once the series is too short.
using DimensionSteps = std::function<std::vector<double>(int dimension)>;

/// E1 and E2.
DimensionSteps cao_steps(const SearchSpace& space, int delay);
DimensionSteps kennel_steps(const SearchSpace& space, int delay, double ratio);
DimensionSteps hegger_steps(const SearchSpace& space, int delay, double ratio);

}  // namespace takens
