#include "takens/statistics/scaling.hpp"

#include <algorithm>
#include <cmath>

#include "takens/statistics/weighted_mean.hpp"

namespace takens {

Line fit_line(std::span<const double> x, std::span<const double> y, RowRange points) {
  WeightedMean mean_x;
  WeightedMean mean_y;
  for (int point = points.begin; point < points.end; ++point) {
    if (!std::isfinite(y[point])) continue;
    mean_x += {x[point], 1};
    mean_y += {y[point], 1};
  }
  WeightedMean slope;
  for (int point = points.begin; point < points.end; ++point) {
    const double away = x[point] - mean_x.value();
    if (std::isfinite(y[point])) slope += {away * (y[point] - mean_y.value()), away * away};
  }
  return {slope.value(), mean_y.value() - slope.value() * mean_x.value()};
}

RowRange points_within(std::span<const double> x, Region region) {
  return {static_cast<Row>(std::ranges::lower_bound(x, region.from) - x.begin()),
          static_cast<Row>(std::ranges::upper_bound(x, region.to) - x.begin())};
}

}  // namespace takens
