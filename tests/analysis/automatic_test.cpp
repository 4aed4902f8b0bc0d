#include "takens/analysis/automatic.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "support/brute_force.hpp"
#include "takens/analysis/embed.hpp"
#include "takens/io/embed_result.hpp"
#include "takens/systems/generate.hpp"

namespace takens {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::Ge;
using testing::Le;
using testing::SizeIs;

Series observed_x(const char* system, const GenerateOptions& options = {.length = 3000}) {
  return generate(system, options).select({"x"});
}

TEST(Automatic, UsesAsFewCoordinatesAsTheSystemNeeds) {
  EXPECT_EQ(automatic_embedding(observed_x("henon")).search.embedding,
            (Embedding{{"x", 0}, {"x", 1}}));
  for (std::uint64_t seed = 0; seed < 4; ++seed)
    EXPECT_THAT(
        automatic_embedding(observed_x("lorenz", {.length = 3000, .seed = seed})).search.embedding,
        SizeIs(AllOf(Ge(3), Le(4))));

  std::vector<double> wave(1000);
  for (int row = 0; row < 1000; ++row) wave[row] = std::sin(row / 6.0);
  const Embedding circle = automatic_embedding(Series({{"x", wave}})).search.embedding;
  ASSERT_THAT(circle, SizeIs(2));
  // The loop is open, not a thin ellipse, between one and three eighths of the period of 37.7.
  EXPECT_THAT(largest_lag(circle), AllOf(Ge(5), Le(14)));
}

TEST(Automatic, TheWindowCoversTheSameTimeAtAnySampling) {
  const auto duration = [](double step, int length) {
    return step * choose_window(observed_x("lorenz", {.length = length, .step = step})).width;
  };
  EXPECT_NEAR(duration(0.002, 50'000) / duration(0.02, 5000), 1, 0.35);
}

TEST(Automatic, AFinelySampledStateOfManyDimensionsGetsAWideWindow) {
  // Against the true state, windows of 0.8 to 2 time units do best; one of 0.1 scores 0.6 of that.
  const Series series = generate("lorenz96", {.length = 8000, .step = 0.02}).select({"x1"});
  EXPECT_THAT(0.02 * choose_window(series).width, AllOf(Ge(0.7), Le(2)));
}

TEST(Automatic, RoughNoiseIsNotLimitedToWideWindows) {
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    Random random(seed);
    std::vector<double> values = test::random_values(random, 2500);
    for (int row = 1; row < 2500; ++row) values[row] += 0.99 * values[row - 1];
    EXPECT_EQ(choose_window(Series({{"x", values}})).widths.front(), 0);
  }
}

TEST(Automatic, AColumnOfWhiteNoiseIsSetAsideAndChangesNothing) {
  const Series clean = observed_x("roessler", {.length = 1000});
  Random random(1);
  const AutomaticEmbedding found = automatic_embedding(
      Series({{"noise", test::random_values(random, 1000)}, clean.columns()[0]}));
  EXPECT_THAT(found.evidence.noise_columns, ElementsAre("noise"));
  EXPECT_EQ(found.search.embedding, automatic_embedding(clean).search.embedding);
}

TEST(Automatic, CopiesOfAColumnAddNoCoordinates) {
  const Series henon = observed_x("henon", {.length = 600});
  std::vector<Column> copies;
  copies.reserve(30);
  for (int copy = 0; copy < 30; ++copy)
    copies.push_back({std::to_string(copy), henon.columns()[0].values});
  EXPECT_THAT(automatic_embedding(Series(copies)).search.embedding, SizeIs(2));
}

TEST(Automatic, LinearNoiseHasNoDeterministicStructure) {
  for (const double memory : {0.0, 0.9}) {
    Random random(1);
    std::vector<double> values = test::random_values(random, 600);
    for (int row = 1; row < 600; ++row) values[row] += memory * values[row - 1];
    const EmbedResult result = embed(Series({{"x", values}}));
    EXPECT_EQ(result.is_nonlinear(), false);
    EXPECT_THAT(summarize(result), testing::HasSubstr("no deterministic structure"));
  }
}

TEST(Automatic, TheLastQuarterChangesOnlyTheTest) {
  const Series series = observed_x("roessler", {.length = 800});
  Column changed = series.columns()[0];
  std::reverse(changed.values.begin() + 600, changed.values.end());
  const EmbedOptions options{.preparation = {.detrend = true}};
  const EmbedResult first = embed(Series({series.columns()[0]}), options);
  const EmbedResult second = embed(Series({changed}), options);
  EXPECT_EQ(second.search.embedding, first.search.embedding);
  EXPECT_EQ(second.search.loss, first.search.loss);
  EXPECT_LT(second.test->simplex.rho, first.test->simplex.rho);
}

TEST(Automatic, AColumnThatVariesOnlyLateIsSearchedWhole) {
  Column column = observed_x("henon", {.length = 400}).columns()[0];
  std::fill_n(column.values.begin(), 320, 0.0);
  EXPECT_EQ(embed(Series({column})).searched_rows, 400);
}

TEST(Automatic, HolesAndGlitchesChangeLittle) {
  const Series clean = observed_x("lorenz");
  const int width = automatic_embedding(clean).evidence.window.width;
  Column holed = clean.columns()[0];
  Random random(1);
  for (double& value : holed.values) value = random.uniform() < 0.3 ? missing : value;
  Column glitched = clean.columns()[0];
  glitched.values[500] = 50;
  glitched.values[1500] = -999;
  for (const Column& column : {holed, glitched}) {
    const AutomaticEmbedding found = automatic_embedding(Series({column}));
    EXPECT_NEAR(found.evidence.window.width, width, 0.25 * width);
    EXPECT_THAT(found.search.embedding, SizeIs(AllOf(Ge(3), Le(4))));
  }
  EXPECT_THAT(automatic_embedding(Series({glitched})).search.notes,
              ElementsAre(testing::HasSubstr("2 lone values")));
}

TEST(Automatic, ASparseColumnDoesNotCostTheOthersTheirRows) {
  const Series both = generate("lorenz", {.length = 1500, .step = 0.03});
  Column sparse = both.columns()[1];
  for (int row = 0; row < 1500; ++row)
    sparse.values[row] = row % 10 == 0 ? sparse.values[row] : missing;
  EXPECT_EQ(automatic_embedding(Series({both.columns()[0], sparse})).search.embedding,
            automatic_embedding(both.select({"x"})).search.embedding);
}

TEST(Automatic, AMapWithALongDelayIsNotNoise) {
  std::vector<double> map{0.1, 0.2, 0.3, 0.4, 0.55};
  while (map.size() < 600) map.push_back(3.9 * map[map.size() - 5] * (1 - map[map.size() - 5]));
  const Series series({{"map", map}, observed_x("henon", {.length = 600}).columns()[0]});
  EXPECT_THAT(automatic_embedding(series).evidence.noise_columns, testing::IsEmpty());
}

TEST(Automatic, WorksOnShortRoundedAndBrokenRecordings) {
  Column column = observed_x("lorenz", {.length = 400, .step = 0.05}).columns()[0];
  for (double& value : column.values) value = std::round(value);
  column.values[33] = missing;
  const Series series({column}, {{0, 150}, {150, 400}});
  for (const Row rows : {20, 21, 35, 70, 400}) {
    EXPECT_TRUE(std::isfinite(automatic_embedding(series.slice({0, rows})).search.loss)) << rows;
  }
}

}  // namespace
}  // namespace takens
