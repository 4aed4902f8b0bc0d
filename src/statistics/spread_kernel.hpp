#pragma once

#include <span>

#include "takens/statistics/spread.hpp"
#include "takens/statistics/weighted_mean.hpp"

namespace takens::kernels {

/// The mean squared difference between the trajectory of `query` and those of `rows`.
WeightedMean mean_squared_gap(std::span<const Signal> signals, Row query, std::span<const Row> rows,
                              Stretch stretch);

}  // namespace takens::kernels
