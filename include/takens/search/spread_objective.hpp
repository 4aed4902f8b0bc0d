#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "takens/search/objective.hpp"
#include "takens/statistics/spread.hpp"

namespace takens {

/// The first lag, up to `max_lag`, at which the columns' mean autocorrelation is under `level`.
int correlation_time(const SearchSpace& space, double level = 0.5);

/// The `spread` of all columns, for about 500 queries and the nearest 4 % and 0.1 % of up to 4000
/// rows, so that its cost does not grow with the length of the series. Every embedding is scored
/// on the same rows.
class SpreadObjective : public Objective {
 public:
  SpaceNeeds needs() const override;
  double root_loss(Expansion& root) const final;
  std::vector<double> child_losses(Expansion& parent, double parent_loss,
                                   std::span<const Term> candidates) const final;

  /// The loss of a whole embedding in one step.
  double loss(const SearchSpace& space, const Embedding& embedding) const;

 private:
  /// Where one coordinate at lag 0 is judged. No other embedding looks further ahead.
  virtual Stretch root_stretch(const SearchSpace& space) const = 0;
  /// Where an embedding whose largest lag is `span` is judged.
  virtual Stretch moved(Stretch stretch, int /*span*/) const { return stretch; }
};

/// How far neighbours drift apart over the next `horizon` steps. Noise of up to 0.05 standard
/// deviations is added for scoring, so that detail finer than a measurement shows does not count.
class Spread final : public SpreadObjective {
 public:
  /// By default the correlation time, but at least 8 where the lag range allows. The first
  /// `skipped` steps do not count.
  explicit Spread(std::optional<int> horizon = {}, int skipped = 0);

  std::string name() const override { return "spread"; }
  SpaceNeeds needs() const override;
  int horizon(const SearchSpace& space) const;

 private:
  Stretch root_stretch(const SearchSpace& space) const override {
    return {skipped_ + 1, horizon(space)};
  }

  std::optional<int> horizon_;
  int skipped_;
};

struct WindowSpreadOptions {
  int width = 0;
  /// The positions of the columns that a search may start from; none means all.
  std::vector<int> roots;
  int least_dimension = 1;
  std::optional<double> threshold;
};

/// How well an embedding stands for a whole window of the series: the spread over the `width` + 1
/// rows that are centred on it. Of the embeddings that reach the threshold, the smallest wins.
class WindowSpread final : public SpreadObjective {
 public:
  /// About the standard error of a spread from 500 queries.
  static constexpr double uncertainty = 0.025;

  explicit WindowSpread(WindowSpreadOptions options);

  std::string name() const override { return "window-spread"; }
  std::optional<double> default_threshold() const override { return options_.threshold; }
  bool threshold_is_enough() const override { return true; }
  int least_dimension() const override { return options_.least_dimension; }
  bool starts_from(const SearchSpace& space, int column) const override;

 private:
  Stretch root_stretch(const SearchSpace& space) const override;
  Stretch moved(Stretch stretch, int span) const override;

  WindowSpreadOptions options_;
};

}  // namespace takens
