#pragma once

#include <string>
#include <vector>

#include "takens/search/expansion.hpp"

namespace takens {

struct Proposal {
  /// From 0 to `max_lag`. The search drops those that the parent already has.
  std::vector<int> delays;
  /// The statistic behind them at delays 0, 1, ..., for plots. May be empty.
  std::vector<double> curve;
};

/// Proposes the candidates for a node's next coordinate.
class Preselection {
 public:
  virtual ~Preselection() = default;

  virtual std::string name() const = 0;
  virtual Proposal propose(Expansion& parent, int column) const = 0;
};

}  // namespace takens
