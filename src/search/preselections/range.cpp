#include <algorithm>
#include <cmath>

#include "takens/search/preselections.hpp"

namespace takens {

std::vector<int> even_delays(int largest, int count) {
  const int steps = std::min(largest, count - 1);
  std::vector<int> delays{0};
  for (int step = 1; step <= steps; ++step) {
    delays.push_back(static_cast<int>(std::lround(1.0 * largest * step / steps)));
  }
  return delays;
}

Proposal EveryDelay::propose(Expansion& parent, int /*column*/) const {
  const int max_lag = parent.space().max_lag();
  return {even_delays(max_lag, max_lag + 1)};
}

}  // namespace takens
