#include "analysis/forecast/embeddings.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "takens/core/error.hpp"
#include "takens/core/execution.hpp"
#include "takens/prediction/linear_model.hpp"
#include "takens/search/objectives.hpp"
#include "takens/search/preselections.hpp"
#include "takens/search/strategies.hpp"
#include "takens/statistics/autocorrelation.hpp"

namespace takens {
namespace {

constexpr int most_linear_coefficients = 60;
/// Enough neighbours to average some noise away, and few enough to stay local.
constexpr int search_neighbors = 5;
constexpr std::size_t most_views = 5;
/// Each further lag is another chance to fit noise, so a short series is offered fewer.
constexpr int rows_per_lag = 20;
constexpr int fewest_lags = 3;

/// A refusal counts the rows of the training period, which users would take for their file's.
SearchSpace training_space(const Series& training, const SearchOptions& options) {
  validate(options);
  try {
    return {training, options};
  } catch (const InputError& error) {
    throw InputError(std::string("in the training period, the first 60 % of the values, ") +
                     error.what());
  }
}

}  // namespace

EmbeddingSource::EmbeddingSource(Series training, const ForecastOptions& options)
    : training_(std::move(training)),
      search_{.max_lag = options.max_lag,
              .theiler = options.theiler,
              .max_dimension = 10,
              .max_queries = 2000,
              .seed = options.seed,
              .work_budget = 1},
      highest_order_(std::min(most_linear_coefficients - 1,
                              options.max_lag.value_or(most_linear_coefficients)) +
                     1) {
  const Series own = training_.select({target()});
  const SearchSpace space = training_space(own, search_);
  search_.theiler = space.theiler();
  search_.max_lag = options.max_lag.value_or(
      std::min(space.max_lag(), std::max(fewest_lags, own.rows() / rows_per_lag)));
  correlation_time_ = Autocorrelation(space.signals()[0].values, own.segments())
                          .first_below(0.5, max_lag())
                          .value_or(max_lag());
}

Embedding EmbeddingSource::autoregression() const {
  return autoregression_lags(training_.select({target()}), target(), highest_order_);
}

std::vector<Embedding> EmbeddingSource::linear() const {
  std::vector<Embedding> found{autoregression()};
  const int columns = static_cast<int>(training_.columns().size());
  if (columns > 1 && columns <= most_linear_coefficients) {
    found.push_back(autoregression_lags(
        training_, target(), std::min(highest_order_, most_linear_coefficients / columns)));
  }
  return found;
}

std::vector<Embedding> EmbeddingSource::uniform() const {
  std::vector<Embedding> found;
  const int window = std::min(2 * correlation_time_, max_lag());
  for (const int dimension : {2, 3, 4, 6, 8}) {
    if (dimension - 1 > max_lag()) break;
    found.push_back(uniform_embedding(target(), dimension, std::max(1, window / dimension)));
  }
  return found;
}

std::vector<std::vector<Embedding>> EmbeddingSource::searched(int steps) const {
  const std::array horizons{1, std::min(steps, correlation_time_)};
  std::vector<std::vector<Embedding>> found(horizons[1] > 1 ? 2 : 1);
  parallel_for(static_cast<int>(found.size()), [&](int index) {
    const PredictionError objective({.horizon = horizons[index], .neighbors = search_neighbors});
    const SearchResult result = greedy(training_, EveryDelay(), objective, search_);
    // A search answers Ctrl-C with its best so far, but a forecast has none yet.
    check_interrupt();
    std::vector<Embedding>& best = found[index] = {result.embedding};
    for (const ScoredEmbedding& next : result.runners_up) {
      if (best.size() < most_views) best.push_back(next.embedding);
    }
    for (Embedding& embedding : best) std::ranges::sort(embedding);
  });
  return found;
}

}  // namespace takens
