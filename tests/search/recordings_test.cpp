// The search on data as it is really recorded: rounded, with holes, short, long or oversampled.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "support/reference.hpp"
#include "takens/core/error.hpp"
#include "takens/core/random.hpp"
#include "takens/search/objectives.hpp"
#include "takens/search/preselections.hpp"
#include "takens/search/strategies.hpp"
#include "takens/systems/generate.hpp"

namespace takens {
namespace {

using testing::AllOf;
using testing::Ge;
using testing::HasSubstr;
using testing::Le;
using testing::SizeIs;

std::vector<double> lorenz_x(Row rows) {
  return test::stored_series("lorenz.csv", {"x"}, rows).columns()[0].values;
}

SearchResult pecuzal_of(const std::vector<double>& values, const SearchOptions& options = {},
                        const std::vector<RowRange>& segments = {}) {
  return greedy(Series({{"x", values}}, segments), Continuity(), UzalCost(), options);
}

/// The clean series gives delays 0, 18 and 9.
void expect_like_clean_lorenz(const SearchResult& result) {
  ASSERT_THAT(result.cycles, SizeIs(AllOf(Ge(3), Le(5)))) << to_string(result.embedding);
  const Cycle shortest =
      *std::ranges::min_element(result.cycles.begin() + 1, result.cycles.end(), {}, &Cycle::delay);
  EXPECT_NEAR(shortest.delay, 9, 2) << to_string(result.embedding);
}

TEST(Recordings, RoundingToEightBitsChangesLittle) {
  std::vector<double> values = lorenz_x(10'000);
  const auto [lowest, highest] = std::ranges::minmax(values);
  for (double& value : values) value = std::round((value - lowest) / (highest - lowest) * 255);
  expect_like_clean_lorenz(pecuzal_of(values));
}

TEST(Recordings, TwoPercentMissingChangesLittle) {
  for (int seed = 0; seed < 4; ++seed) {
    Random random(seed);
    std::vector<double> values = lorenz_x(10'000);
    for (double& value : values) value = random.uniform() < 0.02 ? missing : value;
    expect_like_clean_lorenz(pecuzal_of(values));
  }
}

TEST(Recordings, AFlatStretchChangesLittle) {
  std::vector<double> values = lorenz_x(10'000);
  std::fill_n(values.begin() + 4000, 1000, values[3999]);
  expect_like_clean_lorenz(pecuzal_of(values));
}

TEST(Recordings, UnitsAndOffsetsChangeNothing) {
  const std::vector<double> values = lorenz_x(3000);
  const Embedding expected = pecuzal_of(values).embedding;
  for (const auto& [factor, offset] : {std::pair(1e-12, 0.0), {1e12, 0.0}, {1.0, 1e6}}) {
    std::vector<double> changed = values;
    for (double& value : changed) value = value * factor + offset;
    EXPECT_EQ(pecuzal_of(changed).embedding, expected);
  }
}

TEST(Recordings, AnExactSinusoidNeedsTwoCoordinates) {
  for (const double period : {25.0, 40.0, 37.5, 101.0, 10 * std::numbers::pi}) {
    std::vector<double> values(2000);
    for (int row = 0; row < 2000; ++row)
      values[row] = std::sin(2 * std::numbers::pi * row / period);
    const SearchResult result = pecuzal_of(values);
    EXPECT_THAT(result.embedding, SizeIs(2)) << period;
    EXPECT_TRUE(std::isfinite(result.loss));
  }
}

TEST(Recordings, TheOrderOfRecordingsDoesNotMatter) {
  std::vector<double> values = lorenz_x(3000);
  const SearchResult first = pecuzal_of(values, {}, {{0, 1200}, {1200, 3000}});
  std::ranges::rotate(values, values.begin() + 1200);
  const SearchResult second = pecuzal_of(values, {}, {{0, 1800}, {1800, 3000}});
  EXPECT_EQ(second.embedding, first.embedding);
  EXPECT_NEAR(second.loss, first.loss, 1e-9);
}

TEST(Recordings, EveryLengthFromTheStatedMinimumWorks) {
  const std::vector<double> values = lorenz_x(120);
  const auto first_rows = [&](int rows, const SearchOptions& options) {
    return pecuzal_of({values.begin(), values.begin() + rows}, options);
  };
  EXPECT_THAT([&] { first_rows(19, {}); },
              testing::ThrowsMessage<InputError>(HasSubstr("need 20")));
  for (int rows = 20; rows <= 120; ++rows) {
    const SearchResult result = first_rows(rows, {});
    EXPECT_THAT(result.cycles[0].curves[0].values, testing::Each(Ge(0))) << rows;
  }

  const SearchOptions given{.max_lag = 30, .theiler = 10};
  EXPECT_THAT([&] { first_rows(93, given); },
              testing::ThrowsMessage<InputError>(HasSubstr("need 94")));
  EXPECT_GT(first_rows(94, given).candidates, 0);
}

TEST(Recordings, TooManyMissingValuesAreAnErrorNotAOneDimensionalAnswer) {
  Random random(1);
  std::vector<double> values = lorenz_x(3000);
  for (double& value : values) value = random.uniform() < 0.9 ? missing : value;
  EXPECT_THAT([&] { pecuzal_of(values); },
              testing::ThrowsMessage<InputError>(HasSubstr("too many missing values")));
}

TEST(Recordings, TheLagRangeGrowsWithOversampling) {
  const Series fine = generate("lorenz", {.length = 30'000, .step = 0.001}).select({"x"});
  const SearchResult result =
      greedy(fine, Continuity(), UzalCost(), {.max_dimension = 2, .max_queries = 2000});
  EXPECT_NEAR(*result.options.theiler, 170, 30);
  EXPECT_NEAR(largest_lag(result.embedding), 180, 40);
}

}  // namespace
}  // namespace takens
