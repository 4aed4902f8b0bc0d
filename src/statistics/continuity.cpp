#include "takens/statistics/continuity.hpp"

#include <algorithm>

#include "statistics/shift_kernels.hpp"
#include "takens/core/error.hpp"

namespace takens {

std::vector<double> continuity(const Signal& signal, const Neighbors& neighbors, int max_delay,
                               Direction direction) {
  require_at_least("neighbors", neighbors.k, continuity_neighbors);
  const int first = std::min(0, offset_of(max_delay, direction));
  std::vector<double> curve;
  for (const WeightedMean& mean :
       kernels::continuity_radii({signal, neighbors}, {first, max_delay + 1})) {
    curve.push_back(mean.value());
  }
  if (direction == Direction::backward) std::ranges::reverse(curve);
  return curve;
}

}  // namespace takens
