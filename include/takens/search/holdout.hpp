#pragma once

#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "takens/series/embedding.hpp"
#include "takens/series/preparation.hpp"
#include "takens/series/splits.hpp"

namespace takens {

/// Errors are in the units of the prepared series.
struct ForecastScore {
  double rho = missing;
  double rmse = missing;
  double mae = missing;
};

/// Simplex forecasts of the test period from the search period. Scores are NaN where too few
/// vectors fit in it.
struct HoldoutTest {
  Fold periods;
  int horizon = 0;
  int queries = 0;
  ForecastScore simplex;
  /// Of forecasting no change, at the same queries.
  ForecastScore persistence;
  /// Of the whole target at the horizon: the ρ that forecasting no change has in the long run.
  double autocorrelation = missing;
  /// Whether ρ is two standard errors above both 0 and that of no change.
  bool beats_baseline = false;
  /// For plots, thinned.
  std::vector<double> observed;
  std::vector<double> predicted;
};

struct HoldoutOptions {
  /// By default the first column.
  std::optional<std::string> target;
  /// The series must have room for it.
  int horizon = 1;
  /// Rows between the periods. By default the autocorrelation time.
  std::optional<int> gap;
  PreparationOptions preparation;
};

/// A series split into a search period, its first three quarters, and a test period. Only `series`
/// and `test` depend on the values in the test period.
class Holdout {
 public:
  /// Throws an InputError that states the length needed.
  Holdout(const Series& original, const HoldoutOptions& options);

  /// Takes another target. An automatic gap and the notes follow it.
  void aim_at(const std::string& target);

  /// Both are prepared with the trend and season of the search period.
  const Series& series() const { return series_; }
  const Series& search() const { return search_; }
  const std::string& target() const { return target_; }
  int gap() const { return periods_.test.begin - periods_.train.end; }
  /// The first lag at which the target's autocorrelation in the search period is under 1/e.
  int autocorrelation_time() const { return autocorrelation_time_; }
  const std::vector<std::string>& notes() const { return notes_; }

  /// The most that an embedding's largest lag and the horizon can add up to and still be tested.
  int test_reach() const;
  /// The standard error of atanh ρ, counting one query per autocorrelation time.
  double standard_error(int queries) const;

  /// By default with one neighbour more than the dimension.
  HoldoutTest test(const Embedding& embedding, int horizon, std::optional<int> neighbors = {},
                   int max_queries = std::numeric_limits<int>::max()) const;

 private:
  HoldoutOptions options_;
  Fold periods_;
  Series series_;
  Series search_;
  std::string target_;
  int autocorrelation_time_ = 1;
  std::vector<std::string> notes_;
};

/// The least distance by which simplex divides, for a signal with this standard deviation and in
/// units of it. It is the customary 1e-6 in the data's units, unless those are so small that every
/// distance would be under it.
double least_simplex_distance(double deviation);

}  // namespace takens
