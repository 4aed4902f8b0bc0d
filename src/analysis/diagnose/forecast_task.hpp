#pragma once

#include <vector>

#include "analysis/diagnose/excerpt.hpp"

namespace takens {

/// The values of each column of an excerpt, or of one surrogate of it.
using Recording = std::vector<std::vector<double>>;

/// As in NonlinearityTest.
struct SkillBeyondLinear {
  double skill = 0;
  double linear_rho = 0;
  double rho = 0;
};

/// Forecasts of every column at one horizon. Surrogates miss the same values as the data, so they
/// share its rows.
class ForecastTask {
 public:
  static constexpr int queries_needed = 20;

  ForecastTask(const Excerpt& excerpt, int horizon)
      : excerpt_(&excerpt), horizon_(horizon), rows_(excerpt.forecast_rows(horizon)) {}

  int horizon() const { return horizon_; }
  int queries() const { return static_cast<int>(rows_.queries.size()); }
  int library() const { return static_cast<int>(rows_.library.size()); }
  int library_needed() const;
  bool has_room() const { return queries() >= queries_needed && library() >= library_needed(); }

  /// The share of the variance in the library that the linear forecast misses.
  double linear_error(const Recording& recording) const;
  SkillBeyondLinear score(const Recording& recording) const;

 private:
  std::vector<Axis> axes(const Recording& recording) const;
  /// Of each column's linear forecast, by row. Missing outside the library and the queries.
  Recording linear_errors(const Recording& recording) const;

  const Excerpt* excerpt_;
  int horizon_;
  ForecastRows rows_;
};

}  // namespace takens
