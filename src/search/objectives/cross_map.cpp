#include <utility>

#include "takens/core/error.hpp"
#include "takens/prediction/local_models.hpp"
#include "takens/search/objectives.hpp"
#include "takens/statistics/skill.hpp"

namespace takens {

CrossMapSkill::CrossMapSkill(CrossMapOptions options) : options_(std::move(options)) {
  require_between("horizon", options_.horizon, -1e6, 1e6);
  if (options_.neighbors) require_between("neighbors", *options_.neighbors, 1, most_neighbors);
}

bool CrossMapSkill::allows(const SearchSpace& space, int column) const {
  return column != space.series().index_of(options_.target);
}

int CrossMapSkill::neighbor_count(int dimension) const {
  return options_.neighbors.value_or(dimension + 1);
}

Reach CrossMapSkill::reach(const SearchSpace& space) const {
  return {.target = Target{space.series().index_of(options_.target), options_.horizon}};
}

double CrossMapSkill::loss(const SearchSpace& space, std::span<const Axis> axes,
                           const Neighbors& neighbors) const {
  const Axis target{space.signals()[reach(space).target->column].values, options_.horizon};
  return -pearson(simplex_mean(neighbors, axes, target), observed_values(neighbors, target));
}

}  // namespace takens
