#include <algorithm>
#include <cmath>
#include <numbers>

#include "takens/statistics/divergence.hpp"

namespace takens {
namespace {

/// A region rises by this share of the whole curve. Higher up, some pairs have saturated.
constexpr double share_of_rise = 0.4;
/// Over a smaller rise, the power laws by which noise spreads look straight too.
constexpr double least_rise = 1.1;
/// A region ends at half the highest distance or less. Noise can straighten the bend above that.
constexpr double headroom = std::numbers::ln2;
/// The slopes of a region's halves differ by at most this share of its own.
constexpr double most_bend = 0.25;
constexpr double nearly_steepest = 0.95;
/// Beyond this share of the growth, the correction for noise would outweigh what was measured.
constexpr double most_hidden = 0.5;
/// What no curve shows of its own error, as shares of the correction and of the exponent. On
/// systems whose exponent is known, the estimate is off by about this much.
constexpr double correction_error = 0.25;
constexpr double method_error = 0.04;

double bend_of(const Divergence& curve, RowRange points) {
  const int half = points.size() / 2 + 1;
  return fit_line(curve.steps, curve.log_distance, {points.end - half, points.end}).slope -
         fit_line(curve.steps, curve.log_distance, {points.begin, points.begin + half}).slope;
}

int first_free_point(const Divergence& curve) {
  return points_within(curve.steps, {curve.window - 1.0, HUGE_VAL}).begin;
}

/// From the first free point to the highest.
double rise_of(const Divergence& curve) {
  const auto free = std::span(curve.log_distance).subspan(first_free_point(curve));
  return free.empty() ? 0 : std::ranges::max(free) - free.front();
}

/// From each point on, the shortest that rises so far, under the ceiling.
std::vector<RowRange> stretches_rising(const Divergence& curve, double rise) {
  const std::vector<double>& y = curve.log_distance;
  const int size = static_cast<int>(y.size());
  const double ceiling = std::ranges::max(y) - headroom;
  std::vector<RowRange> stretches;
  for (int first = first_free_point(curve); first < size; ++first) {
    int last = first + 3;
    while (last < size && y[last] < y[first] + rise) ++last;
    if (last >= size || y[last] > ceiling) break;
    stretches.push_back({first, last + 1});
  }
  return stretches;
}

/// Noise flattens the foot of the curve and saturation its top. So this is the lowest straight
/// stretch that no other is clearly steeper than. A curve that bends early has only a short one,
/// and the long ones above the bend are too flat.
std::optional<RowRange> scaling_stretch(const Divergence& curve) {
  const auto slope = [&](RowRange points) {
    return fit_line(curve.steps, curve.log_distance, points).slope;
  };
  double too_flat = 0;
  for (const RowRange points : stretches_rising(curve, least_rise)) {
    too_flat = std::max(too_flat, (1 - most_bend) * slope(points));
  }
  for (const double rise : {std::max(least_rise, share_of_rise * rise_of(curve)), least_rise}) {
    std::vector<RowRange> straight = stretches_rising(curve, rise);
    std::erase_if(straight, [&](RowRange points) {
      return slope(points) <= too_flat ||
             std::abs(bend_of(curve, points)) >= most_bend * slope(points);
    });
    if (straight.empty()) continue;
    const double steep = nearly_steepest * slope(std::ranges::max(straight, {}, slope));
    return *std::ranges::find_if(straight, [&](RowRange points) { return slope(points) >= steep; });
  }
  return std::nullopt;
}

double standard_error_of_slope(const Divergence& curve, RowRange points) {
  std::vector<double> slopes;
  for (const std::vector<double>& part : curve.parts) {
    const double slope = fit_line(curve.steps, part, points).slope;
    if (!std::isnan(slope)) slopes.push_back(slope);
  }
  return moments_of(slopes).deviation / std::sqrt(slopes.size());
}

}  // namespace

bool stays_close(const Divergence& curve) {
  constexpr double close = 0.25;
  constexpr double no_rise = 0.3;
  constexpr int long_enough_in_windows = 8;
  return !curve.steps.empty() && curve.steps.back() >= long_enough_in_windows * curve.window &&
         rise_of(curve) < no_rise &&
         std::ranges::max(curve.log_distance) < curve.unrelated + std::log(close);
}

double hidden_share(const Divergence& curve, Region region) {
  const RowRange points = points_within(curve.steps, region);
  const auto shares = std::span(curve.hidden).subspan(points.begin, points.size());
  return std::clamp(moments_of(shares).mean, 0.0, most_hidden);
}

Scaling lyapunov_exponent(const Divergence& curve, std::optional<Region> region) {
  if (first_free_point(curve) + 3 >= std::ssize(curve.steps) && !region) {
    return {.reason = "too few neighbours can be followed for long enough"};
  }
  const std::optional<RowRange> points =
      region ? points_within(curve.steps, *region) : scaling_stretch(curve);
  if (!points) {
    if (stays_close(curve)) return {.reason = "neighbours do not move apart"};
    return {.reason = rise_of(curve) < least_rise + headroom
                          ? "distances grow less than sixfold before they level off"
                          : "distances do not grow exponentially"};
  }
  if (points->size() < 2) return {.reason = "the curve has under two points in the given region"};
  const Region fitted{curve.steps[points->begin], curve.steps[points->end - 1]};
  const double hidden = hidden_share(curve, fitted);
  if (hidden == most_hidden && !region) return {.reason = "noise hides most of the growth"};

  const Line line = fit_line(curve.steps, curve.log_distance, *points);
  const double exponent = line.slope / (1 - hidden);
  const double scatter =
      std::hypot(standard_error_of_slope(curve, *points), bend_of(curve, *points) / 2);
  return {.value = exponent,
          .uncertainty = std::hypot(scatter / (1 - hidden), correction_error * hidden * exponent,
                                    method_error * exponent),
          .region = fitted,
          .intercept = line.intercept};
}

}  // namespace takens
