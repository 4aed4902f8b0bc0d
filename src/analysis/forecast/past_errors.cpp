#include "analysis/forecast/past_errors.hpp"

#include <algorithm>
#include <boost/math/special_functions/erf.hpp>
#include <cmath>
#include <numbers>
#include <numeric>

#include "takens/statistics/weighted_mean.hpp"

namespace takens {
namespace {

/// How far one miss moves the level, and how far it may move in all, as shares of 1 - coverage.
constexpr double level_step = 0.05;
constexpr double level_range = 0.8;

/// Forecasts that overlap share their luck. The variance of a mean of squares then grows by the sum
/// of the squared correlations, over the `overlapping` errors on either side.
double run_length_of(std::span<const double> errors, std::ptrdiff_t overlapping) {
  const auto products = [&](std::ptrdiff_t lag) {
    return std::inner_product(errors.begin() + lag, errors.end(), errors.begin(), 0.0);
  };
  const double squares = products(0);
  double length = 1;
  for (std::ptrdiff_t lag = 1; lag <= std::min(overlapping, std::ssize(errors)); ++lag) {
    length += 2 * std::pow(products(lag) / squares, 2);
  }
  return std::isnan(length) ? 1 : length;
}

}  // namespace

PastErrors::PastErrors(double coverage)
    : coverage_(coverage), gaussian_width_(std::numbers::sqrt2 * boost::math::erf_inv(coverage)) {}

double PastErrors::add(const Backtest& backtest, const Paths& forecasts) {
  by_step_.resize(std::max<std::size_t>(by_step_.size(), backtest.steps()));
  const double tail = 1 - coverage_;
  WeightedMean covered;
  for (int step = 1; step <= backtest.steps(); ++step) {
    History& history = by_step_[step - 1];
    auto& [outcomes, errors, levels, run_length] = history;
    for (std::size_t index = 0; index < forecasts.size(); ++index) {
      const Row origin = backtest.origins()[index];
      const double error = forecasts[index][step - 1] - backtest.observed()[index][step - 1];
      if (std::isnan(error)) continue;
      double level = levels.empty() ? coverage_ : levels.back();
      const auto known = std::ranges::upper_bound(outcomes, origin) - outcomes.begin();
      if (const auto interval = interval_after(history, known)) {
        const double size = std::abs(error) / interval->widening;
        const auto smaller = std::ranges::count_if(
            interval->errors, [&](double earlier) { return std::abs(earlier) < size; });
        const double held = smaller < interval->rank ? 1 : 0;
        covered += {held, 1};
        level = std::clamp(level + level_step * tail * (coverage_ - held),
                           coverage_ - level_range * tail, coverage_ + level_range * tail);
      }
      outcomes.push_back(origin + step);
      errors.push_back(error);
      levels.push_back(level);
    }
    if (errors.empty()) continue;
    const auto count = std::min<std::ptrdiff_t>(std::ssize(errors), remembered);
    const Row rows = outcomes.back() - outcomes.end()[-count] + 1;
    run_length = run_length_of(std::span(errors).last(count), (step - 1) * count / rows);
  }
  return covered.value();
}

std::optional<PastErrors::Interval> PastErrors::interval_after(const History& history,
                                                               std::ptrdiff_t known) const {
  const std::ptrdiff_t count = std::min<std::ptrdiff_t>(known, remembered);
  // A new error is equally likely to take any of count + 1 ranks.
  const auto rank_at = [&](double level) {
    return static_cast<std::ptrdiff_t>(std::ceil(level * static_cast<double>(count + 1) - 1e-9));
  };
  if (rank_at(coverage_) > count) return std::nullopt;
  // That holds for independent errors. Those that come in runs are as uncertain as fewer would be,
  // and Student's quantile exceeds the Gaussian by about this share over its degrees of freedom.
  const double excess = (gaussian_width_ * gaussian_width_ + 1) / 4;
  const double lost = std::min(1.0, (history.run_length - 1) / static_cast<double>(count));
  return Interval{std::span(history.errors).first(known).last(count),
                  std::min(rank_at(history.levels[known - 1]), count), 1 + excess * lost};
}

double PastErrors::half_width(int step, double least_deviation) const {
  if (step > std::ssize(by_step_)) return missing;
  const History& history = by_step_[step - 1];
  const auto interval = interval_after(history, std::ssize(history.errors));
  if (!interval) return missing;
  std::vector<double> sizes(interval->errors.size());
  std::ranges::transform(interval->errors, sizes.begin(),
                         [](double error) { return std::abs(error); });
  const auto quantile = sizes.begin() + interval->rank - 1;
  std::ranges::nth_element(sizes, quantile);
  return std::max(interval->widening * *quantile, gaussian_width_ * least_deviation);
}

}  // namespace takens
