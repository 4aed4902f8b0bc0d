#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "support/brute_force.hpp"
#include "support/reference.hpp"
#include "takens/core/error.hpp"
#include "takens/search/nonuniform.hpp"
#include "takens/search/uniform.hpp"
#include "takens/statistics/autocorrelation.hpp"

namespace takens {
namespace {

std::vector<double> first_ten(const Curve& curve) {
  std::vector<double> values = curve.values;
  values.resize(10);  // A curve ends where no neighbour is close enough to be false.
  return values;
}

/// Where no neighbour is false, the stored share is 1, and ours is 0.
std::vector<double> as_stored(std::vector<double> shares) {
  std::ranges::replace(shares, 0.0, 1.0);
  return shares;
}

TEST(Classic, AutocorrelationMatchesTheStoredValues) {
  for (const test::Case& stored : test::stored_cases("julia/autocorrelation")) {
    const Series series = test::series_of(stored);
    const Autocorrelation autocorrelation(series.columns()[0].values, series.segments());
    const std::vector<double> curve = autocorrelation.curve(100);
    EXPECT_THAT(std::vector(curve.begin() + 1, curve.end()),
                test::near_stored(stored["output"]["acf"]));
    EXPECT_EQ(autocorrelation.first_below(0, 100).value_or(100), stored["output"]["ac_zero"]);
    EXPECT_EQ(autocorrelation.first_minimum(100), stored["output"]["ac_min"].get<int>());
  }
}

TEST(Classic, CaoMatchesTheStoredValues) {
  for (const test::Case& stored : test::stored_cases("julia/cao")) {
    SCOPED_TRACE(test::label(stored));
    const Series series = test::series_of(stored);
    const test::Case& output = stored["output"];
    const auto run = [&](double threshold) {
      return cao(series, {.delay = stored["tau"]},
                 {.theiler = stored["theiler_E1"], .threshold = threshold});
    };
    const SearchResult result = run(0.2);
    EXPECT_THAT(first_ten(result.curves[0]), test::near_stored(output["E1"]));
    EXPECT_THAT(first_ten(result.curves[1]), test::near_stored(output["E2"]));
    EXPECT_EQ(result.embedding,
              uniform_embedding(stored["columns"][0], output["m"], stored["tau"]));
    EXPECT_EQ(run(0.05).embedding.size(), output["m_at_slope_threshold_0_05"]);
  }
}

TEST(Classic, KennelAndHeggerMatchTheStoredValues) {
  for (const auto& [name, method] :
       {std::pair("kennel_fnn", &kennel), {"hegger_kantz_ifnn", &hegger}}) {
    for (const test::Case& stored : test::stored_cases(std::string("julia/") + name)) {
      SCOPED_TRACE(name + test::label(stored));
      const SearchResult result =
          method(test::series_of(stored), {.delay = stored["tau"]}, {.theiler = stored["theiler"]});
      const std::vector<double> shares = first_ten(result.curves[0]);
      EXPECT_THAT(method == hegger ? as_stored(shares) : shares,
                  test::near_stored(stored["output"]["fnn"]));
      EXPECT_EQ(result.embedding.size(), stored["output"]["m"]);
    }
  }
}

void expect_stored_cycles(const SearchResult& result, const test::Case& stored,
                          const char* statistic) {
  const test::Case& output = stored["output"];
  // A stored share of 1 at the end comes from repeating a coordinate. We take the next instead.
  const bool cut_short = output["fnn_per_cycle"].back() == 1;
  std::vector<int> delays = test::delays_of(result);
  if (cut_short) delays.resize(output["delays"].size());
  ASSERT_EQ(test::Case(delays), output["delays"]);
  for (std::size_t index = 0; index < delays.size(); ++index) {
    const Cycle& cycle = result.cycles[index];
    EXPECT_EQ(test::Case(cycle.column), stored["columns"][output["series"][index].get<int>()]);
    for (std::size_t column = 0; column < cycle.curves.size(); ++column) {
      EXPECT_THAT(cycle.curves[column].values, test::near_stored(output[statistic][index][column]));
    }
    if (cut_short && index + 1 == delays.size()) continue;
    EXPECT_NEAR(cycle.loss, output["fnn_per_cycle"][index], test::tolerance);
  }
}

TEST(Classic, MdopMatchesTheStoredValues) {
  for (const test::Case& stored : test::stored_cases("julia/mdop")) {
    SCOPED_TRACE(test::label(stored));
    const SearchOptions options{.max_lag = stored["delay_range"][1], .theiler = stored["theiler"]};
    expect_stored_cycles(mdop(test::series_of(stored), {}, options), stored, "beta_per_cycle");
  }
}

TEST(Classic, GarciaMatchesTheStoredValues) {
  for (const test::Case& stored : test::stored_cases("julia/garcia_almeida")) {
    SCOPED_TRACE(test::label(stored));
    const SearchOptions options{.max_lag = stored["delay_range"][1], .theiler = stored["theiler"]};
    expect_stored_cycles(garcia(test::series_of(stored), {.horizon = stored["T"]}, options), stored,
                         "n_statistic_per_cycle");
  }
}

TEST(Classic, RepeatedValuesAndHolesGiveAboutTheCleanDimension) {
  const Series clean = test::stored_series("lorenz.csv", {"x"}, 3000);
  Random random(1);
  Column rough = clean.columns()[0];
  for (double& value : rough.values)
    value = random.uniform() < 0.01 ? missing : std::round(8 * value);
  const Series series({rough});
  for (const SearchResult& result :
       {cao(series), kennel(series), hegger(series), mdop(series), garcia(series)}) {
    EXPECT_THAT(result.embedding, testing::SizeIs(testing::AllOf(testing::Ge(2), testing::Le(6))))
        << to_string(result.embedding);
    for (const Curve& curve : result.curves)
      EXPECT_THAT(curve.values, testing::Each(testing::Ge(0)));
  }
}

TEST(Classic, ACleanSineGetsAQuarterPeriodAndAPlane) {
  for (const double period : {20.0, 37.3, 20 * std::numbers::pi, 100.0}) {
    SCOPED_TRACE(period);
    std::vector<double> wave(2000);
    for (int row = 0; row < 2000; ++row) wave[row] = std::sin(2 * std::numbers::pi * row / period);
    const Series series({{"x", wave}});
    const Embedding uniform = cao(series).embedding;
    ASSERT_THAT(uniform, testing::SizeIs(2));
    EXPECT_NEAR(uniform[1].lag, period / 4, 1);
    EXPECT_THAT(mdop(series).embedding, testing::SizeIs(2));
    // No neighbours part on a cycle, so the delay of this method is arbitrary, and may be short.
    EXPECT_THAT(garcia(series).embedding, testing::SizeIs(testing::AnyOf(2, 3)));
    // The published rule also waits for the share to stop changing, which takes one more.
    EXPECT_THAT(hegger(series).embedding, testing::SizeIs(3));
  }
}

TEST(Classic, AnAutomaticRangeGrowsAndAGivenOneReportsNotFound) {
  const Series series = test::stored_series("lorenz.csv", {"x"}, 10'000);
  const UniformOptions by_zero{.delay_rule = DelayRule::autocorrelation_zero};
  const Curve grown = kennel(series, by_zero, {.max_dimension = 2}).curves[0];
  ASSERT_THAT(grown.marks, testing::ElementsAre(testing::Gt(100)));
  EXPECT_LE(grown.values[grown.marks[0]], 0);
  EXPECT_GT(grown.values[grown.marks[0] - 1], 0);

  const SearchResult given = kennel(series, by_zero, {.max_lag = 100});
  EXPECT_EQ(given.stop_reason, StopReason::delay_not_found);
  EXPECT_THAT(given.embedding, testing::IsEmpty());
  EXPECT_THAT(given.curves[0].values, testing::SizeIs(101));
}

TEST(Classic, ADimensionBeyondTheLimitIsNotFound) {
  const SearchResult result =
      cao(test::stored_series("lorenz96.csv", {"x2"}, 3000), {}, {.max_dimension = 3});
  EXPECT_EQ(result.stop_reason, StopReason::dimension_not_found);
  EXPECT_THAT(result.embedding, testing::IsEmpty());
}

TEST(Classic, UniformMethodsRefuseSeveralColumns) {
  EXPECT_THROW(cao(test::stored_series("lorenz.csv", {"x", "y"}, 500)), InputError);
}

}  // namespace
}  // namespace takens
