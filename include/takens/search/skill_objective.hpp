#pragma once

#include <cmath>
#include <optional>
#include <string>

#include "takens/search/objective.hpp"

namespace takens {

struct SkillOptions {
  /// By default the first column.
  std::optional<std::string> target;
  int horizon = 1;
  /// By default the dimension + 1.
  std::optional<int> neighbors;
  /// The least gap between library and queries. It is widened until they share no row.
  int gap = 0;
};

/// Minus the correlation of the target with its simplex forecast. The first half of the rows is the
/// library, and the queries follow after a gap. Both leave room for `max_lag`, so every candidate
/// is scored on the same rows, less those where it reads a missing value. The target is the root.
class HeldOutSkill final : public Objective {
 public:
  explicit HeldOutSkill(SkillOptions options = {});

  std::string name() const override { return "skill"; }
  double loss_to_beat(double parent_loss) const override {
    return std::tanh(std::atanh(parent_loss) - least_gain);
  }
  bool starts_from(const SearchSpace& space, int column) const override;
  double root_loss(Expansion& root) const override;
  std::vector<double> child_losses(Expansion& parent, double parent_loss,
                                   std::span<const Term> candidates) const override;

 private:
  struct Split {
    KdTree library;
    Points queries;
  };

  int target(const SearchSpace& space) const;
  Axis future(const SearchSpace& space) const;
  Split split(const Expansion& node) const;
  NeighborRule rule(const SearchSpace& space, int dimension) const;
  double loss(const SearchSpace& space, std::span<const Axis> axes,
              const Neighbors& neighbors) const;

  SkillOptions options_;
};

}  // namespace takens
