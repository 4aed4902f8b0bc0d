#pragma once

#include <vector>

#include "takens/neighbors/nearest.hpp"
#include "takens/series/signal.hpp"
#include "takens/statistics/weighted_mean.hpp"

namespace takens {

/// How far neighbourhoods have spread some steps later, after Uzal, Grinblat and Verdes (2011):
/// the mean of their variance E², each weighted by 1 / ε², its inverse squared size at the start.
/// A size below the resolution counts as the resolution.
///
/// Coordinates on one signal read the same values at different horizons, so each signal is followed
/// once, and only as far as it is asked for.
class NoiseAmplification {
 public:
  /// `neighbors` must outlive this, and its rows need room for `max_horizon` steps.
  NoiseAmplification(std::vector<ShiftedSignal> coordinates, const Neighbors& neighbors,
                     int max_horizon);

  /// Counts the neighbourhoods of `rest` too, which has the same coordinates and is `complete`.
  void include(const NoiseAmplification& rest) { rest_ = &rest; }
  void complete() { follow_to(max_horizon_); }

  /// For horizons 1 .. max_horizon. NaN where every term reads a missing value.
  double at(int horizon);

  int max_horizon() const { return max_horizon_; }

 private:
  /// The mean variance of one signal at shifts from `first_offset` + 1 on.
  struct Track {
    const Signal* signal;
    int first_offset;
    int last_offset;
    std::vector<WeightedMean> means;
  };

  void follow_to(int horizon);
  WeightedMean variance(ShiftedSignal coordinate, int horizon) const;

  std::vector<ShiftedSignal> coordinates_;
  const Neighbors& neighbors_;
  int max_horizon_;
  int followed_ = 0;
  std::vector<double> weights_;
  std::vector<Track> tracks_;
  const NoiseAmplification* rest_ = nullptr;
};

/// Uzal's cost L: half the log10 of the mean amplification over horizons 1 .. max_horizon.
double uzal_cost(NoiseAmplification& amplification);

struct DeltaL {
  double value;
  int horizon;
};

/// The change in L from parent to child (Kraemer et al. 2021), averaging over the horizons 2,
/// 2 + step, ... up to T. It is taken at the first T where it is negative and about to rise, or
/// else at the last.
DeltaL delta_l(NoiseAmplification& parent, NoiseAmplification& child, int horizon_step = 1);

}  // namespace takens
