#pragma once

#include <optional>

#include "analysis/forecast/past_errors.hpp"

namespace takens {

struct Replay {
  Backtest test;
  Paths forecasts;    ///< Of `test`.
  PastErrors errors;  ///< Of both periods.
  double coverage;    ///< In `test`.
};

/// The validation and test periods, on which a chosen model is measured.
struct HeldOut {
  const Series& series;
  const ForecastOptions& options;
  ForecastPeriods periods;

  /// `holes_of` is as in `Backtest::run`.
  Replay replay(const ForecastModel& model, int steps, std::optional<Row> holes_of = {}) const;
};

}  // namespace takens
