#include "analysis/forecast/relay.hpp"

#include <algorithm>
#include <cmath>

namespace takens {

std::vector<std::size_t> best_relay(const std::vector<std::vector<double>>& losses,
                                    double change_cost, int most_changes) {
  struct Relay {
    double loss = 0;
    std::vector<std::size_t> runners;
  };
  // relays[changes][runner] is the best so far with at most that many that ends with that runner.
  std::vector relays(most_changes + 1, std::vector<Relay>(losses.size()));
  for (std::size_t step = 0; step < losses[0].size(); ++step) {
    for (int changes = most_changes; changes >= 0; --changes) {
      Relay change =
          changes > 0 ? std::ranges::min(relays[changes - 1], {}, &Relay::loss) : Relay{HUGE_VAL};
      change.loss += change_cost;
      for (std::size_t runner = 0; runner < losses.size(); ++runner) {
        Relay& relay = relays[changes][runner];
        if (change.loss < relay.loss) relay = change;
        relay.loss += losses[runner][step];
        relay.runners.push_back(runner);
      }
    }
  }
  return std::ranges::min(relays.back(), {}, &Relay::loss).runners;
}

}  // namespace takens
