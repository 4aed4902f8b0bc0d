#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/causality/states.hpp"
#include "takens/analysis/ccm.hpp"
#include "takens/statistics/surrogates.hpp"

namespace takens::causality {

/// A state space from which the other columns are estimated.
struct Effect {
  std::string name;
  std::vector<int> columns;
  /// What a link may choose from without a search.
  std::vector<Embedding> embeddings;
  bool searched = false;

  bool has(int column) const;
};

/// Which rows a cross map uses. The test half is estimated from both halves.
enum class Half { choosing, testing };

/// What the tests of all links share. It follows from the whole series, and never from which
/// effects are tested.
struct Study {
  /// Records the settings and notes in `report`. `given` must outlive this.
  Study(const Series& prepared, const CcmOptions& given, Report& report);

  std::vector<Axis> axes(const Embedding& embedding) const;
  NeighborRule rule(const Embedding& embedding) const;
  /// Every row leaves room for all `lags`. With `cause`, the rows also have its value at `lag`.
  CrossMap map(const Embedding& embedding, Half half, std::optional<int> cause = {},
               int lag = 0) const;
  SurrogateOptions null_for(int cause) const;

  /// Without glitches and drift.
  Series series;
  const CcmOptions& options;
  std::vector<Signal> signals;
  std::vector<Effect> effects;
  std::vector<std::optional<double>> periods;
  /// What is estimated of each column: its signal, less the mean cycle where it has a season. The
  /// season would otherwise decide ρ, and with it the embedding and the lag.
  std::vector<std::vector<double>> targets;
  /// Rising, from above 0 up to `max_lag`: those that an embedding may take.
  std::vector<int> delays;
  /// Rising: 0, the `delays` on both sides of it, and `options.lag`.
  std::vector<int> lags;
  int max_lag = 0;
  int theiler = 0;
  /// The rows that choose end here, and those that are tested begin.
  Row split = 0;
  /// Few links can afford more evidence each.
  bool has_few_columns = false;
  bool has_curves = false;
};

/// `series` less the line, straight or broken, of each column that clearly drifts or steps.
Series without_drift(const Series& series, const CcmOptions& options, Report& report);

/// One for each column, or the joint one of `options.embedding`. `times` has the decorrelation time
/// of each column.
std::vector<Effect> all_effects(const Study& study, std::span<const int> times, bool searched);

/// The season of `signal`, given or found, where the surrogates are to keep one.
std::optional<double> period_of(const Signal& signal, std::span<const RowRange> segments,
                                const CcmOptions& given);

/// Sets `periods` and `targets`.
void separate_seasons(Study& study, Report& report);

}  // namespace takens::causality
