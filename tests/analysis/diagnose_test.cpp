#include "takens/analysis/diagnose.hpp"

#include <cmath>
#include <functional>
#include <numbers>

#include "support/tables.hpp"
#include "takens/core/execution.hpp"
#include "takens/io/diagnose_result.hpp"
#include "takens/systems/generate.hpp"

namespace takens {
namespace {

using testing::HasSubstr;

Series x_of(std::string_view system, const GenerateOptions& options = {}) {
  return generate(system, options).select({"x"});
}

Series sampled(const std::function<double(int)>& value_at) {
  Column column{"x", {}};
  for (int row = 0; row < 3000; ++row) column.values.push_back(value_at(row));
  return Series({column});
}

TEST(Diagnose, FindsTheKnownInvariants) {
  struct Known {
    std::string_view system;
    double exponent;
    double dimension;
  };
  for (const Known& known : {Known{"henon", 0.419, 1.22}, Known{"lorenz", 0.00906, 2.05}}) {
    const DiagnoseResult result = diagnose(x_of(known.system, {.seed = 0}), {.surrogates = 19});
    EXPECT_EQ(result.chaotic, true);
    EXPECT_NEAR(result.lyapunov.value.value_or(0), known.exponent, 0.1 * known.exponent);
    EXPECT_NEAR(result.dimension.value.value_or(0), known.dimension, 0.1);
    EXPECT_GT(result.smap.rho.back(), result.smap.rho.front() + 0.1);
  }
  EXPECT_NEAR(diagnose(x_of("roessler"), {.only = "lyapunov"}).lyapunov.value.value_or(0), 0.0071,
              0.00071);
}

TEST(Diagnose, CorrectsTheExponentForNoise) {
  for (const std::uint64_t seed : {1, 2, 3}) {
    const DiagnoseResult result =
        diagnose(x_of("lorenz", {.step = 0.05, .noise = 0.01, .seed = seed}),
                 {.embedding = "x:0,x:1,x:2,x:3,x:4", .only = "lyapunov"});
    EXPECT_NEAR(result.divergence.noise, 0.01, 0.002);
    EXPECT_NEAR(result.lyapunov.value.value_or(0) / 0.05, 0.906, 0.0906);
    EXPECT_THAT(summarize(result), HasSubstr("corrected for noise"));
  }
}

TEST(Diagnose, GivesADimensionWithinTwiceItsUncertainty) {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    const Scaling found =
        diagnose(x_of("lorenz", {.seed = seed}), {.embedding = "x:0,x:16", .only = "dimension"})
            .dimension;
    EXPECT_NEAR(found.value.value_or(0), 2.05, 2 * found.uncertainty);
    EXPECT_LT(found.uncertainty, 0.15);
  }
}

TEST(Diagnose, PointsToASeason) {
  const Series chaos = x_of("henon");
  const Series series = sampled([&](int row) { return chaos.values("x")[row] + 0.1 * (row % 12); });
  DiagnoseOptions options{.embedding = "x:0,x:1", .only = "nonlinearity", .surrogates = 19};
  EXPECT_THAT(diagnose(series, options).report.notes, has_note("cycle of 12 rows"));
  options.preparation.deseasonalize = 12;
  EXPECT_THAT(diagnose(series, options).report.notes, testing::IsEmpty());
}

TEST(Diagnose, CountsRowsOfTheWholeSeriesWhereItSkipsSome) {
  const DiagnoseResult result =
      diagnose(x_of("lorenz", {.length = 80'000, .step = 0.004}),
               {.embedding = "x:0,x:16,x:32,x:48", .only = "lyapunov", .max_rows = 10'000});
  EXPECT_NEAR(result.lyapunov.value.value_or(0) / 0.004, 0.906, 0.09);
  EXPECT_THAT(result.report.notes, has_note("one in 8"));
}

TEST(Diagnose, HandlesHolesSegmentsAndRounding) {
  Column x = x_of("henon", {.length = 4000}).columns().front();
  for (double& value : x.values) value = std::round(4000 * value);
  for (int row = 0; row < 4000; row += 37) x.values[row] = missing;
  std::vector<RowRange> trials;
  for (Row row = 0; row < 4000; row += 100) trials.push_back({row, row + 100});
  const DiagnoseResult result = diagnose(Series({x}, trials), {.surrogates = 19});
  EXPECT_NEAR(result.lyapunov.value.value_or(0), 0.419, 0.042);
  EXPECT_NEAR(result.dimension.value.value_or(0), 1.22, 0.1);
}

TEST(Diagnose, CallsNoRegularMotionChaotic) {
  const auto torus = [](int row) {
    return std::exp(std::sin(0.3 * row) * (1 + std::sin(0.3 * std::numbers::sqrt2 * row)));
  };
  for (const Series& series :
       {sampled(torus), sampled([](int row) { return row % 11; }),
        sampled([](int row) { return std::round(50 * std::sin(0.17 * row)); })}) {
    const DiagnoseResult result = diagnose(series, {.surrogates = 19});
    EXPECT_EQ(result.chaotic, false);
    EXPECT_FALSE(result.lyapunov.value);
  }
}

TEST(Diagnose, GivesNoiseNoNumberAndAGivenRegionNoVerdict) {
  Random random(3);
  // One outlier makes every other distance small beside the standard deviation.
  const Series noise = sampled([&](int row) { return row == 70 ? 1e4 : random.normal(); });
  const DiagnoseResult result = diagnose(noise, {.surrogates = 19});
  EXPECT_FALSE(result.lyapunov.value || result.dimension.value || result.chaotic.has_value());

  const DiagnoseResult forced = diagnose(noise, {.lyapunov_region = {0, 3}, .surrogates = 19});
  EXPECT_GT(forced.lyapunov.value, 0);
  EXPECT_EQ(forced.verdict, result.verdict);
}

TEST(Diagnose, LooksPastEmptyRowsAndNotesADrift) {
  Column x = x_of("henon", {.length = 1000}).columns().front();
  for (int row = 0; row < 1000; ++row) x.values[row] += row / 100.0;
  x.values.resize(2000, missing);
  DiagnoseOptions options{.only = "nonlinearity", .surrogates = 19};
  EXPECT_THAT(diagnose(Series({x}), options).report.notes, has_note("drifts"));
  options.preparation.detrend = true;
  EXPECT_EQ(diagnose(Series({x}), options).nonlinear, true);
}

TEST(Diagnose, SaysThatAStuckColumnHasNoSmapSkill) {
  auto columns = generate("henon", {.length = 1000}).columns();
  std::fill(columns[0].values.begin() + 750, columns[0].values.end(), 0.5);
  const std::string summary = summarize(diagnose(
      Series(columns), {.embedding = "x:0,y:0", .only = "nonlinearity", .surrogates = 19}));
  EXPECT_THAT(summary, HasSubstr("S-map rho of x is undefined"));
  EXPECT_THAT(summary, testing::Not(HasSubstr("nan")));
}

TEST(Diagnose, HeadsAPartWithWhatWasAskedFor) {
  const Series series = x_of("henon", {.length = 1000});
  EXPECT_THAT(diagnose(series, {.only = "lyapunov"}).verdict, HasSubstr("Only the Lyapunov"));
  EXPECT_EQ(diagnose(series, {.only = "nonlinearity", .surrogates = 19}).verdict,
            "Nonlinear. Chaos was not tested.");
}

TEST(Diagnose, IsTheSameOnAnyNumberOfThreads) {
  const auto run = [](int threads) {
    std::string json;
    execute({.threads = threads}, [&] {
      json = to_json(diagnose(generate("lorenz", {.length = 1500, .step = 0.05}),
                              {.embedding = "x:0,y:0,z:0", .surrogates = 19}));
    });
    return json;
  };
  EXPECT_EQ(run(1), run(3));
}

TEST(Diagnose, RefusesWhatCannotWork) {
  const Series series = x_of("henon", {.length = 100});
  const auto refusal = [&](const DiagnoseOptions& options) {
    return refusal_of([&] { diagnose(series, options); });
  };
  EXPECT_EQ(refusal({}), "(no error)");
  EXPECT_THAT(refusal_of([&] { diagnose(series.slice({0, 99})); }), HasSubstr("needs 100"));
  EXPECT_THAT(refusal({.alpha = 0.001}), HasSubstr("`surrogates 999`"));
  EXPECT_THAT(refusal({.dimension_region = {0.2, 0.1}}), HasSubstr("`dimension_region`"));
  EXPECT_THAT(refusal({.embedding = "x:0,x:26"}), HasSubstr("needs 104"));
}

}  // namespace
}  // namespace takens
