// Searches for the embedding whose nearest neighbour best forecasts the sign of the next change.

#include <iostream>
#include <span>

#include "takens/search/neighbor_objective.hpp"
#include "takens/search/preselections.hpp"
#include "takens/search/strategies.hpp"
#include "takens/systems/generate.hpp"

namespace {

class WrongTurns final : public takens::NeighborObjective {
 public:
  std::string name() const override { return "wrong-turns"; }

 private:
  int neighbor_count(int /*dimension*/) const override { return 1; }

  // Only rows with a next value of column 0 are queries or neighbours.
  takens::Reach reach(const takens::SearchSpace& /*space*/) const override {
    return {.ahead = 1, .target = takens::Target{.column = 0, .offset = 1}};
  }

  double loss(const takens::SearchSpace& space, std::span<const takens::Axis> /*axes*/,
              const takens::Neighbors& neighbors) const override {
    const auto rises = [&values = space.signals()[0].values](takens::Row row) {
      return values[row + 1] > values[row];
    };
    double wrong = 0;
    for (int query = 0; query < neighbors.size(); ++query) {
      wrong += rises(neighbors.queries[query]) != rises(neighbors.of(query)[0]) ? 1 : 0;
    }
    return wrong / neighbors.size();
  }
};

}  // namespace

int main() {
  const auto series = takens::generate("lorenz", {.length = 2000, .step = 0.05}).select({"x"});
  const auto found =
      takens::mcdts(series, takens::EveryDelay(), WrongTurns(), {.max_lag = 10, .trials = 5});
  std::cout << to_string(found.embedding) << " is wrong at " << 100 * found.loss << " % of rows\n";
  return found.loss < found.cycles.front().loss ? 0 : 1;
}
