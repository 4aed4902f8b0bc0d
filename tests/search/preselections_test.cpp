#include "takens/search/preselections.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "support/brute_force.hpp"
#include "support/reference.hpp"

namespace takens {
namespace {

Proposal first_proposal(const Preselection& preselection, const Series& series, int column,
                        Direction direction, const Path& parent = {{0, 0}}) {
  const SearchSpace space(series, {.max_lag = 30, .theiler = 5});
  Expansion node(space, parent, direction);
  return preselection.propose(node, column);
}

TEST(Preselections, BackwardIsForwardOnTheReversedSeries) {
  const Series series = test::stored_series("henon.csv", {"x"}, 800);
  Column reversed = series.columns()[0];
  std::ranges::reverse(reversed.values);
  const auto check = [&](const Preselection& preselection) {
    const Proposal backward = first_proposal(preselection, series, 0, Direction::backward);
    const Proposal mirrored =
        first_proposal(preselection, Series({reversed}), 0, Direction::forward);
    EXPECT_THAT(backward.curve, testing::Pointwise(testing::DoubleNear(1e-12), mirrored.curve));
  };
  check(Continuity());
  check(MutualInformation());
  // The map cannot be run backwards from one value, so the two directions must differ.
  EXPECT_GT(first_proposal(Continuity(), series, 0, Direction::backward).curve[1],
            1.5 * first_proposal(Continuity(), series, 0, Direction::forward).curve[1]);
}

TEST(Preselections, MutualInformationProposesTheQuarterPeriodsOfAWave) {
  Random random(1);
  std::vector<double> wave = test::random_values(random, 20'000);
  for (int row = 0; row < 20'000; ++row) wave[row] = 0.4 * wave[row] + std::sin(row / 5.1);
  EXPECT_THAT(
      first_proposal(MutualInformation(), Series({{"x", wave}}), 0, Direction::backward).delays,
      testing::ElementsAre(testing::AnyOf(7, 8, 9), testing::AnyOf(23, 24, 25)));
}

TEST(Preselections, ConditionalInformationFindsTheDriverAndItsKnownStrength) {
  // x[t + 1] = 0.5 x[t] + y[t - 7] + noise, so y[t - 7] adds half a bit and nothing else adds any.
  Random random(2);
  const std::vector<double> y = test::random_values(random, 3000, 0, 0);
  std::vector<double> x = test::random_values(random, 3000);
  for (int row = 8; row < 3000; ++row) x[row] += 0.5 * x[row - 1] + y[row - 8];
  const Series series({{"x", x}, {"y", y}});

  Proposal proposal = first_proposal(ConditionalInformation(1), series, 1, Direction::backward);
  EXPECT_THAT(proposal.delays, testing::Contains(7));
  EXPECT_NEAR(std::exchange(proposal.curve[7], 0), 0.5, 0.1);
  EXPECT_THAT(proposal.curve, testing::Each(testing::DoubleNear(0, 0.07)));
  // Once it is a coordinate, it adds nothing more.
  EXPECT_LT(
      first_proposal(ConditionalInformation(1), series, 1, Direction::backward, {{0, 0}, {1, 7}})
          .curve[7],
      0.07);
}

}  // namespace
}  // namespace takens
