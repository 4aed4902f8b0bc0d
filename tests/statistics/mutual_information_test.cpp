#include "takens/statistics/mutual_information.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "support/reference.hpp"
#include "takens/core/random.hpp"

namespace takens {
namespace {

TEST(MutualInformation, FirstMinimumOfAFlowIsWithinTwoOfTheStoredOne) {
  for (const test::Case& stored : test::stored_cases("julia/mutual_information")) {
    const Series series = test::series_of(stored);
    const auto found =
        first_information_minimum(series.columns()[0].values, series.segments(), 100);
    EXPECT_NEAR(found.value_or(0), stored["output"]["first_minimum"].get<int>(), 2)
        << test::label(stored) << stored["rows"];
  }
}

TEST(MutualInformation, ApproachesTheKnownValueOfAGaussianProcess) {
  Random random(1);
  std::vector<double> values{0};
  while (values.size() < 50'000) values.push_back(0.7 * values.back() + random.normal());
  for (std::size_t row = 0; row < values.size(); row += 50) values[row] = missing;
  const RowRange all{0, 50'000};
  const std::vector<double> curve = mutual_information(values, {&all, 1}, 3);
  for (int lag = 1; lag <= 3; ++lag) {
    EXPECT_NEAR(curve[lag], -0.5 * std::log2(1 - std::pow(0.49, lag)), 0.025);
  }
}

TEST(MutualInformation, BinsDoNotCollapseOnANoisyMapOrOnMostlyZeros) {
  const Series henon = test::stored_series("henon_noisy.csv", {"x"}, 3000);
  EXPECT_GT(first_information_minimum(henon.values("x"), henon.segments(), 100), 5);

  std::vector<double> pulses(1000);
  for (int row = 0; row < 1000; row += 50) pulses[row] = 1;
  const RowRange all{0, 1000};
  const double entropy = -0.02 * std::log2(0.02) - 0.98 * std::log2(0.98);
  EXPECT_NEAR(mutual_information(pulses, {&all, 1}, 50)[50], entropy, 1e-12);
}

TEST(MutualInformation, FadesWhereThatOfAGaussianProcessFallsToAFifth) {
  Random random(1);
  std::vector<double> values{0};
  while (values.size() < 90'000) values.push_back(0.9 * values.back() + random.normal());
  const RowRange all{0, 90'000};
  // 1 - 0.81^lag passes (1 - 0.81)^(1/5) at lag 6.0.
  EXPECT_THAT(information_fade(values, {&all, 1}, 100), testing::AnyOf(6, 7));
  EXPECT_EQ(information_fade(values, {&all, 1}, 5), std::nullopt);
}

TEST(MutualInformation, AMinimumBeyondTheRangeIsNotFound) {
  const Series lorenz = test::stored_series("lorenz.csv", {"x"}, 3000);
  EXPECT_EQ(first_information_minimum(lorenz.values("x"), lorenz.segments(), 10), std::nullopt);
}

}  // namespace
}  // namespace takens
