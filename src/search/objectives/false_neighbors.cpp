#include "takens/statistics/false_neighbors.hpp"

#include "takens/core/error.hpp"
#include "takens/search/objectives.hpp"

namespace takens {

FalseNeighbors::FalseNeighbors(FalseNeighborOptions options) : options_(options) {
  require_above("ratio", options.ratio, 1);
}

std::vector<double> FalseNeighbors::child_losses(Expansion& parent, double /*parent_loss*/,
                                                 std::span<const Term> candidates) const {
  const Reach reach = parent.every_delay();
  const NearestDistances before =
      nearest_distances(parent.coordinates(), parent.neighbors(1, reach));
  return parent.score_children(candidates, 1, reach, [&](Term term, const Neighbors& neighbors) {
    return false_neighbor_share(before, nearest_distances(parent.coordinates(term), neighbors),
                                options_.ratio);
  });
}

}  // namespace takens
