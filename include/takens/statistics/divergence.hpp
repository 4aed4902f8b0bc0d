#pragma once

#include <optional>
#include <span>
#include <vector>

#include "takens/series/signal.hpp"
#include "takens/statistics/scaling.hpp"

namespace takens {

struct DivergenceOptions {
  int theiler = 0;
  /// 1 is Rosenstein's method. More are averaged before the logarithm is taken, as in Kantz's.
  int neighbors = 1;
  /// The curve has several points in this region, if the series is long enough.
  std::optional<Region> cover;
  /// The standard deviation of the white noise on each coordinate.
  double noise = 0;
};

/// How nearest neighbours move apart.
struct Divergence {
  /// Rows ahead, and there the mean logarithm of the root mean square difference of coordinates.
  std::vector<double> steps;
  std::vector<double> log_distance;
  /// The same for the pairs that start in each of ten consecutive parts of the series.
  std::vector<std::vector<double>> parts;
  /// The same for states that are not neighbours.
  double unrelated = missing;
  /// As in the options, and at each step the share of the growth that it hides.
  double noise = 0;
  std::vector<double> hidden;
  /// From this step on, vectors share no row with those that were chosen for being close.
  int window = 0;
  /// Whether distances are to the neighbour's orbit. An offset along a flow neither grows nor
  /// shrinks, so it would hide the growth across it.
  bool across_flow = false;
};

/// Follows about 2,000 states and their neighbours until the distances level off. Coordinates lie
/// in the past. The curve is empty where too few pairs can be followed.
Divergence divergence(std::span<const ShiftedSignal> coordinates,
                      std::span<const RowRange> segments, const DivergenceOptions& options);

/// Whether neighbours stay close to the end of the curve, as on a cycle or a torus.
bool stays_close(const Divergence& curve);

/// The mean of `curve.hidden` over `region`, but at most a half.
double hidden_share(const Divergence& curve, Region region);

/// The largest Lyapunov exponent per row: the slope over `region`, or else over a straight
/// stretch that rises far enough, raised by the share that noise hides. The intercept is that of
/// the slope as it was measured.
Scaling lyapunov_exponent(const Divergence& curve, std::optional<Region> region = {});

}  // namespace takens
