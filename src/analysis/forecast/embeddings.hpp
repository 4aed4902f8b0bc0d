#pragma once

#include <string>
#include <vector>

#include "takens/analysis/forecast.hpp"
#include "takens/search/options.hpp"

namespace takens {

/// Proposes embeddings for a forecast from the training period alone.
class EmbeddingSource {
 public:
  /// `training` has the target first, then the columns that may help.
  EmbeddingSource(Series training, const ForecastOptions& options);

  const std::string& target() const { return training_.columns()[0].name; }
  int theiler() const { return *search_.theiler; }
  int max_lag() const { return *search_.max_lag; }

  /// The target's own lags, for a linear model.
  Embedding autoregression() const;
  /// That, and the lags of all columns together.
  std::vector<Embedding> linear() const;
  /// Evenly spaced lags of the target, in a few dimensions.
  std::vector<Embedding> uniform() const;
  /// The best few of a tree search for the next row, and of one for `steps` rows ahead or as far
  /// as the target stays correlated.
  std::vector<std::vector<Embedding>> searched(int steps) const;

 private:
  Series training_;
  SearchOptions search_;
  int highest_order_;
  int correlation_time_;
};

}  // namespace takens
