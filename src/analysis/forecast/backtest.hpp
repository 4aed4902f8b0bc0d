#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "takens/analysis/forecast.hpp"

namespace takens {

/// How much of a period is forecast.
struct BacktestSize {
  int steps;
  int origins;
  std::uint64_t seed;
};

/// About `forecasts` values in all, or fewer for an S-map, each of which reads the whole `library`.
BacktestSize backtest_size(int steps, int forecasts, RowRange library,
                           const ForecastOptions& options);

enum class ErrorMeasure { mean_absolute, root_mean_square };

/// For each of a few consecutive blocks of origins, the mean over the steps of the logarithm of the
/// error. Logarithms keep the late steps, whose errors are largest, from deciding alone. Infinite
/// where a forecast is missing.
struct Losses {
  std::vector<double> blocks;
  /// In blocks that span twice the steps that count. Where the period is too short for that, only
  /// the first steps count.
  std::vector<double> independent;

  double mean() const;
};

/// Forecasts of a period that was held out, in the original units.
class Backtest {
 public:
  /// Origins are spread over `period`. Values from `end` on, by default its own, count as missing.
  /// Models learn from `library`, and the preparation is fitted to the rows up to its end.
  Backtest(const Series& series, const PreparationOptions& preparation, std::string target,
           RowRange library, RowRange period, BacktestSize size, std::optional<Row> end = {});

  const Series& prepared() const { return preparation_.series(); }
  RowRange library() const { return library_; }
  const std::vector<Row>& origins() const { return origins_; }
  const Paths& observed() const { return observed_; }
  int steps() const { return steps_; }
  /// How many of the forecasts could be made without overlapping.
  double independent_forecasts() const;

  /// With `holes_of`, each origin lacks the values that this row lacks in its past.
  Paths run(const ForecastModel& model, std::optional<Row> holes_of = {}) const;
  /// The value at the origin, for every step.
  Paths persistence() const;

  StepScores scores(const Paths& forecasts) const;
  /// The logarithm, with all errors at the level of round-off alike.
  double log_error(double error) const;
  Losses losses(const Paths& forecasts, ErrorMeasure measure) const;
  /// Whether the first are lower by twice the standard error. Forecasts that overlap share their
  /// luck, so the gain must also hold in the independent blocks, or be larger by as much.
  bool clearly_lower(const Losses& first, const Losses& second) const;
  /// The baseline's scores, and how `forecasts` stand against them.
  ForecastBaseline compare(const Paths& forecasts, const Paths& baseline) const;

 private:
  int origin_span() const { return origins_.back() - origins_.front() + 1; }
  int origin_blocks() const;
  std::vector<double> block_losses(const Paths& forecasts, ErrorMeasure measure, int blocks,
                                   int steps) const;

  Preparation preparation_;
  std::string target_;
  RowRange library_;
  int steps_;
  std::vector<Row> origins_;
  Paths observed_;
  double scale_;
};

}  // namespace takens
