#pragma once

#include <vector>

#include "analysis/forecast/backtest.hpp"
#include "analysis/forecast/embeddings.hpp"

namespace takens {

struct ModelChoice {
  ForecastModel model;
  std::vector<ForecastCandidate> candidates;
};

/// Settles whatever `options` leave open, by forecasts of the validation period. `steps` is how
/// far the chosen model must reach.
ModelChoice choose_model(const Backtest& validation, const EmbeddingSource& source,
                         const ForecastOptions& options, int steps);

}  // namespace takens
