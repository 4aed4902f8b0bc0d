#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "takens/analysis/report.hpp"
#include "takens/core/options.hpp"
#include "takens/prediction/forecast_model.hpp"
#include "takens/series/preparation.hpp"

namespace takens {

/// `describe` explains each member. What is left empty is chosen on the validation period.
struct ForecastOptions {
  std::optional<std::string> target;
  int steps = 10;
  std::string model = "auto";
  std::optional<std::string> embedding;
  bool direct = false;
  std::optional<int> neighbors;
  std::optional<double> theta;
  double coverage = 0.9;
  std::optional<int> max_lag;
  std::optional<int> theiler;
  std::uint64_t seed = 1;
  PreparationOptions preparation;
};

std::vector<Option> describe(ForecastOptions& options);

/// Consecutive parts of the series. No choice reads a row of `test`.
struct ForecastPeriods {
  RowRange training;
  RowRange validation;
  RowRange test;
};

/// A model that was tried on the validation period.
struct ForecastCandidate {
  ForecastModel model;
  /// What ranks the candidates: a typical mean absolute error, in the target's units.
  double error = 0;
  /// Pearson's ρ at the first step.
  double rho = 0;
};

/// The scores of one forecaster in the test period, one per step.
struct StepScores {
  std::vector<double> rmse;
  std::vector<double> mae;
  std::vector<double> rho;
};

struct ForecastBaseline {
  StepScores scores;
  /// The model's RMS error as a share of this one's: the geometric mean over the steps.
  double error_ratio = missing;
  /// Whether the model's error is lower by over 5 %, and by more than chance.
  bool beaten = false;
};

/// The backtest: forecasts from `origins` rows of the test period, learned from the rows before it.
struct ForecastSkill {
  int origins = 0;
  StepScores scores;
  ForecastBaseline persistence;
  ForecastBaseline autoregression;
  int autoregression_order = 0;
  /// The share of values inside their intervals, each made from the errors known at its origin.
  double coverage = missing;
};

/// The S-map's plane at rows of the test period, in prepared units.
struct SmapCoefficients {
  std::vector<Row> rows;
  /// For each row the intercept, then a slope for each coordinate.
  std::vector<std::vector<double>> planes;
};

struct ForecastResult {
  Report report;
  ForecastModel model;
  /// Element h - 1 belongs to the row h after the last, in the original units. A bound is NaN where
  /// there are too few past errors.
  std::vector<double> forecast;
  std::vector<double> lower;
  std::vector<double> upper;
  ForecastSkill skill;
  ForecastPeriods periods;
  /// In the order they were tried. For the S-map they hold the θ sweep.
  std::vector<ForecastCandidate> candidates;
  SmapCoefficients coefficients;
  /// For plots: the last values of the target.
  std::vector<double> history;
};

/// Chooses a model on early rows, tests it on later ones, and forecasts past the end from all.
ForecastResult forecast(const Series& series, const ForecastOptions& options = {});

/// `forecast_paths` for a model that `forecast` chose, and like it blind to glitches and outliers.
Paths forecast_again(const Series& series, const ForecastModel& model, RowRange library,
                     std::span<const Row> origins, int steps, std::vector<std::string>& notes);

}  // namespace takens
