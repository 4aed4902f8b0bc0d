#include "takens/search/neighbor_objective.hpp"

namespace takens {

double NeighborObjective::root_loss(Expansion& root) const {
  const Reach rows = reach(root.space());
  const Neighbors neighbors =
      nearest(root.tree(rows), root.queries(rows), root.rule(neighbor_count(root.dimension())));
  return neighbors.size() < fewest_queries ? missing : loss(root.space(), root.axes(), neighbors);
}

std::vector<double> NeighborObjective::child_losses(Expansion& parent, double /*parent_loss*/,
                                                    std::span<const Term> candidates) const {
  return parent.score_children(candidates, neighbor_count(parent.dimension() + 1),
                               reach(parent.space()),
                               [&](Term candidate, const Neighbors& neighbors) {
                                 return loss(parent.space(), parent.axes(candidate), neighbors);
                               });
}

}  // namespace takens
