#include "takens/statistics/spread.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "support/brute_force.hpp"
#include "support/every_target.hpp"
#include "takens/statistics/weighted_mean.hpp"

namespace takens {
namespace {

double plain_spread(const std::vector<Signal>& signals, const Neighbors& neighbors, int nearest,
                    Stretch stretch) {
  const double rounding =
      (std::pow(signals[0].resolution, 2) + std::pow(signals[1].resolution, 2)) / 12;
  const auto log_rms = [&](int query, int count) {
    WeightedMean squares;
    for (const Signal& signal : signals) {
      for (const Row row : neighbors.of(query).first(count)) {
        for (int shift = stretch.first; shift <= stretch.last; ++shift) {
          const double gap =
              signal.values[row + shift] - signal.values[neighbors.queries[query] + shift];
          if (!std::isnan(gap)) squares += {gap * gap, 1};
        }
      }
    }
    return std::log(std::sqrt(squares.value() + rounding));
  };
  WeightedMean mean;
  for (int query = 0; query < neighbors.size(); ++query) {
    const double both = log_rms(query, nearest) + log_rms(query, neighbors.k);
    if (!std::isnan(both)) mean += {both, 2};
  }
  return mean.value();
}

TEST(Spread, EqualsTheDefinitionOnEveryTarget) {
  for (int seed = 0; seed < 25; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const std::vector<Signal> signals{
        standardize({"x", test::random_values(random, 150, seed % 2 == 0 ? 0.5 : 0)}),
        standardize({"y", test::random_values(random, 150, 0, seed % 3 == 0 ? 0.1 : 0)})};
    const int first = -random.below(10);
    const Stretch stretch{first, first + seed};
    const RowRange all{0, 150};
    const Points points{{{signals[0].values}},
                        complete_rows({}, {&all, 1}, {-first, std::max(0, stretch.last)})};
    const Neighbors neighbors = nearest(KdTree(points), points, {.k = 3 + seed});
    const double expected = plain_spread(signals, neighbors, 3, stretch);
    test::on_every_target(
        [&] { EXPECT_NEAR(spread(signals, neighbors, 3, stretch), expected, 1e-12); });
  }
}

}  // namespace
}  // namespace takens
