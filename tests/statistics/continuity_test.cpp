#include "takens/statistics/continuity.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "support/brute_force.hpp"
#include "support/every_target.hpp"
#include "support/reference.hpp"
#include "takens/search/preselections.hpp"
#include "takens/statistics/extrema.hpp"
#include "takens/statistics/weighted_mean.hpp"

namespace takens {
namespace {

/// From the definition: for k = 8 .. 13, the l(k)-th smallest distance among the first k.
double plain_continuity(const std::vector<double>& values, const Neighbors& neighbors, int shift) {
  constexpr std::array needed{6, 7, 8, 8, 9, 9};
  WeightedMean mean;
  for (int query = 0; query < neighbors.size(); ++query) {
    std::vector<double> distances;
    for (const Row row : neighbors.of(query)) {
      distances.push_back(std::abs(values[neighbors.queries[query] + shift] - values[row + shift]));
    }
    if (std::ranges::any_of(distances, [](double v) { return std::isnan(v); })) continue;
    double radius = HUGE_VAL;
    for (int k = 8; k <= 13; ++k) {
      std::sort(distances.begin(), distances.begin() + k);
      radius = std::min(radius, distances[needed[k - 8] - 1]);
    }
    mean += {radius, 1};
  }
  return mean.value();
}

TEST(Continuity, EqualsTheDefinitionOnEveryTarget) {
  for (int seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const int max_delay = random.below(21);
    const auto direction = seed % 2 == 0 ? Direction::forward : Direction::backward;
    const Signal signal =
        standardize({"x", test::random_values(random, 60 + random.below(600),
                                              seed % 3 == 0 ? 0.5 : 0, seed % 5 < 2 ? 0.04 : 0)});
    Points points{{{signal.values}}};
    const RowRange all{0, static_cast<Row>(signal.values.size())};
    points.rows = complete_rows(points.axes, {&all, 1},
                                seed % 2 == 0 ? Margin{0, max_delay} : Margin{max_delay, 0});
    const Neighbors neighbors = nearest(KdTree(points), points, {.k = 13, .theiler = 2});
    std::vector<double> expected;
    for (int delay = 0; delay <= max_delay; ++delay) {
      expected.push_back(plain_continuity(signal.values, neighbors, offset_of(delay, direction)));
    }
    test::on_every_target([&] {
      EXPECT_THAT(continuity(signal, neighbors, max_delay, direction),
                  testing::Pointwise(testing::NanSensitiveDoubleNear(1e-12), expected));
    });
  }
}

TEST(Continuity, MatchesTheStoredCurvesAndPeaks) {
  for (const test::Case& stored : test::stored_cases("julia/continuity")) {
    SCOPED_TRACE(test::label(stored));
    const Series series = test::series_of(stored);
    const SearchSpace space(series,
                            {.max_lag = stored["delay_range"][1], .theiler = stored["theiler"]});
    Expansion parent(space, test::path_of(stored["parent_series"], stored["parent_delays"]),
                     Direction::forward);
    for (int column = 0; column < space.columns(); ++column) {
      const Proposal proposal = Continuity().propose(parent, column);
      EXPECT_THAT(proposal.curve, test::near_stored(stored["output"]["epsilon_star"][column]));
      EXPECT_EQ(test::Case(proposal.delays), stored["output"]["peak_delays"][column]);
    }
  }
}

TEST(Extrema, FollowTheRulesForEndsPlateausAndGaps) {
  using testing::ElementsAre;
  EXPECT_THAT(peaks(std::vector{3.0, 1.0, 2.0, 2.0, 1.0, 5.0}), ElementsAre(0, 2));
  EXPECT_THAT(peaks(std::vector{1.0, 2.0, 2.0, 3.0}), ElementsAre(3));
  EXPECT_THAT(peaks(std::vector{1.0, 4.0, missing, 2.0}), ElementsAre(1));
  EXPECT_THAT(peaks(std::vector{missing, missing}), ElementsAre());
  EXPECT_THAT(troughs(std::vector{3.0, 1.0, 2.0, 0.0}), ElementsAre(1));
}

}  // namespace
}  // namespace takens
