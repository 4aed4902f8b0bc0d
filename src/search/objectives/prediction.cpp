#include <utility>

#include "takens/core/error.hpp"
#include "takens/prediction/local_models.hpp"
#include "takens/search/objectives.hpp"
#include "takens/statistics/skill.hpp"

namespace takens {

PredictionError::PredictionError(PredictionOptions options) : options_(std::move(options)) {
  require_between("horizon", options_.horizon, 1, 1e6);
  if (options_.neighbors) require_between("neighbors", *options_.neighbors, 1, most_neighbors);
}

int PredictionError::target(const SearchSpace& space) const {
  return options_.target ? space.series().index_of(*options_.target) : 0;
}

bool PredictionError::starts_from(const SearchSpace& space, int column) const {
  return column == target(space);
}

int PredictionError::neighbor_count(int dimension) const {
  return options_.neighbors.value_or(options_.linear ? neighbors_for_a_plane(dimension) : 1);
}

Reach PredictionError::reach(const SearchSpace& space) const {
  return {.ahead = options_.horizon, .target = Target{target(space), options_.horizon}};
}

double PredictionError::loss(const SearchSpace& space, std::span<const Axis> axes,
                             const Neighbors& neighbors) const {
  const Axis future{space.signals()[target(space)].values, options_.horizon};
  return error(options_.linear ? local_linear_fit(neighbors, axes, axes, future)
                               : neighbor_mean(neighbors, future),
               observed_values(neighbors, future));
}

double PredictionError::error(std::span<const double> predicted,
                              std::span<const double> observed) const {
  return rmse(predicted, observed);
}

double PredictionDivergence::error(std::span<const double> predicted,
                                   std::span<const double> observed) const {
  return histogram_divergence(predicted, observed);
}

}  // namespace takens
