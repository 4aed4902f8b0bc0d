#include "takens/statistics/autocorrelation.hpp"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>

#include "takens/core/execution.hpp"
#include "takens/statistics/weighted_mean.hpp"

namespace takens {
namespace {

double lagged_dot(const std::vector<double>& values, Row begin, int count, int lag) {
  using Stretch = Eigen::Map<const Eigen::VectorXd>;
  return Stretch(&values[begin], count).dot(Stretch(&values[begin + lag], count));
}

/// The first lag from 1 that `passes`. Beyond 256, lags are tried in steps of under 1 %, and the
/// last step is then gone through again.
template <class Passes>
std::optional<int> first_passing_lag(int max_lag, Passes passes) {
  for (int failed = 0; failed < max_lag;) {
    check_interrupt();
    const int lag = std::min(max_lag, failed + 1 + failed / 256);
    if (passes(lag)) {
      while (failed + 1 < lag && !passes(failed + 1)) ++failed;
      return failed + 1;
    }
    failed = lag;
  }
  return std::nullopt;
}

}  // namespace

Autocorrelation::Autocorrelation(std::span<const double> values, std::span<const RowRange> segments)
    : segments_(segments), centered_(values.size()) {
  WeightedMean mean;
  for (const double value : values) {
    if (!std::isnan(value)) mean += {value, 1};
  }
  std::ranges::transform(values, centered_.begin(), [center = mean.value()](double value) {
    return std::isnan(value) ? 0 : value - center;
  });
  if (mean.weight < static_cast<double>(values.size())) {
    for (const double value : values) present_.push_back(std::isnan(value) ? 0 : 1);
  }
  variance_ = mean_product(0);
}

double Autocorrelation::mean_product(int lag) const {
  WeightedMean mean;
  for (const RowRange segment : segments_) {
    const int count = segment.size() - lag;
    if (count <= 0) continue;
    mean += {lagged_dot(centered_, segment.begin, count, lag),
             present_.empty() ? count : lagged_dot(present_, segment.begin, count, lag)};
  }
  return mean.value();
}

double Autocorrelation::at(int lag) const {
  const auto rows = static_cast<double>(centered_.size());
  return mean_product(lag) / variance_ * (rows - lag) / rows;
}

std::vector<double> Autocorrelation::curve(int max_lag) const {
  std::vector<double> values(max_lag + 1);
  parallel_blocks(max_lag + 1, 128, [&](int begin, int end) {
    for (int lag = begin; lag < end; ++lag) values[lag] = at(lag);
  });
  return values;
}

std::optional<int> Autocorrelation::first_below(double level, int max_lag) const {
  return first_passing_lag(max_lag, [&](int lag) { return at(lag) <= level; });
}

std::optional<int> Autocorrelation::first_minimum(int max_lag) const {
  return first_passing_lag(max_lag, [&](int lag) { return at(lag + 1) >= at(lag); });
}

}  // namespace takens
