#pragma once

#include <span>
#include <vector>

#include "takens/search/objective.hpp"

namespace takens {

/// An objective whose loss is a function of an embedding's own nearest neighbours. It gets the
/// search that serves all siblings without further code.
class NeighborObjective : public Objective {
 public:
  double root_loss(Expansion& root) const final;
  std::vector<double> child_losses(Expansion& parent, double parent_loss,
                                   std::span<const Term> candidates) const final;

 protected:
  virtual int neighbor_count(int dimension) const = 0;
  virtual Reach reach(const SearchSpace& space) const = 0;
  /// Called in parallel.
  virtual double loss(const SearchSpace& space, std::span<const Axis> axes,
                      const Neighbors& neighbors) const = 0;
};

}  // namespace takens
