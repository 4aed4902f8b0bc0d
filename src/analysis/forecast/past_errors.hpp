#pragma once

#include <optional>
#include <span>
#include <vector>

#include "analysis/forecast/backtest.hpp"

namespace takens {

/// The errors of held-out forecasts, and the intervals that follow from them. The level of the
/// quantile rises after each value that its interval missed and sinks after each that it held
/// (adaptive conformal inference), so that coverage holds where the spread drifts.
class PastErrors {
 public:
  /// How many of the latest errors at each step count.
  static constexpr int remembered = 500;

  explicit PastErrors(double coverage);

  /// Call in the order of time. Returns the share of the values that fell inside their intervals.
  double add(const Backtest& backtest, const Paths& forecasts);

  /// Half the width of the next interval at `step`, and at least that for Gaussian errors of
  /// `least_deviation`. NaN if the past errors are too few.
  double half_width(int step, double least_deviation) const;

 private:
  /// The errors at one step, in the order of time.
  struct History {
    std::vector<Row> outcomes;
    std::vector<double> errors;
    std::vector<double> levels;  ///< Once each outcome is known.
    /// How many errors in a row tell as much about their spread as one independent error.
    double run_length = 1;
  };

  /// Its half width is `widening` times the size of the error at `rank`, counted from 1.
  struct Interval {
    std::span<const double> errors;
    std::ptrdiff_t rank;
    double widening;
  };

  /// From the latest of the first `known` errors.
  std::optional<Interval> interval_after(const History& history, std::ptrdiff_t known) const;

  double coverage_;
  double gaussian_width_;
  std::vector<History> by_step_;
};

}  // namespace takens
