#include "takens/systems/generate.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <utility>
#include <vector>

#include "takens/core/error.hpp"
#include "takens/core/execution.hpp"

namespace takens {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pointwise;

std::vector<double> last_row(const Series& series) {
  std::vector<double> row;
  for (const Column& column : series.columns()) row.push_back(column.values.back());
  return row;
}

/// Checks the state at `time`, sampled in one step, in a few, and in many.
void expect_state_at(double time, std::string_view name, GenerateOptions options,
                     const std::vector<double>& expected, double tolerance) {
  options.transient = 0;
  for (const int steps : {1, 7, 3001}) {
    options.length = steps + 1;
    options.step = time / steps;
    EXPECT_THAT(last_row(generate(name, options)), Pointwise(DoubleNear(tolerance), expected))
        << name << " in " << steps << " steps";
  }
}

// The expected states are from SciPy's DOP853 at a tolerance of 1e-13.
TEST(Generate, FlowsAreAccurateAtAnySamplingStep) {
  expect_state_at(2, "lorenz", {.initial = {1, 1, 1}},
                  {-8.1734999322, -9.5620236868, 24.6207020497}, 1e-6);
  expect_state_at(2, "lorenz", {.parameters = {"rho=350"}, .initial = {1, 1, 1}},
                  {28.5778250162, 91.6211750387, 318.4301619385}, 1e-6);
  expect_state_at(10, "roessler", {.initial = {1, -9, 0}},
                  {-8.5297064195, 2.3307155727, 0.014268238}, 1e-5);
  expect_state_at(1, "lorenz96", {.parameters = {"nodes=5"}, .initial = {1, 2, 3, 4, 5}},
                  {4.784577558, -3.8894815485, -2.8119239834, -0.1236430607, 4.6822059571}, 1e-4);
}

// Up to tau the feedback is constant, so x relaxes exponentially. Up to 2 tau, x is an integral
// over that exponential, here by quadrature.
TEST(Generate, MackeyGlassFollowsTheMethodOfSteps) {
  const double level = 2 * 1.2 / (1 + std::pow(1.2, 10));
  expect_state_at(10.1, "mackey-glass", {.initial = {1.2}},
                  {level + (1.2 - level) * std::exp(-1.01)}, 1e-7);
  expect_state_at(30, "mackey-glass", {.initial = {1.2}}, {1.023838254995082}, 1e-7);
}

TEST(Generate, LorenzSettlesOnItsFixedPointBelowChaos) {
  const double side = std::sqrt(8.0 / 3 * 9);
  const auto row = last_row(generate("lorenz", {.length = 1, .parameters = {"rho=10"}}));
  EXPECT_THAT(row, Pointwise(DoubleNear(1e-9), {std::copysign(side, row[0]), row[0], 9.0}));
}

TEST(Generate, HenonRepeatsItsDefinitionToTheLastBit) {
  double x = 0.1;
  double y = 0.1;
  for (int iterate = 0; iterate < 1000 + 3 * 9; ++iterate) {
    y = 0.3 * std::exchange(x, (1 - 1.4 * (x * x)) + y);
  }
  EXPECT_THAT(last_row(generate("henon", {.length = 10, .step = 3, .initial = {0.1, 0.1}})),
              ElementsAre(x, y));
}

TEST(Generate, EachLogisticCouplingActsInItsOwnDirection) {
  const Series series = generate("logistic", {.length = 2,
                                              .parameters = {"x_to_y=0.5", "y_to_x=0.25"},
                                              .initial = {0.4, 0.2},
                                              .transient = 0});
  EXPECT_THAT(last_row(series), Pointwise(DoubleNear(1e-15), {0.892, 0.52}));
}

TEST(Generate, FlowsCarryTheirTimeAxis) {
  const Series flow = generate("rossler", {.length = 5, .step = 0.25});
  EXPECT_EQ(flow.rows(), 5);
  EXPECT_TRUE(flow.time().known());
  EXPECT_EQ(flow.time().step, 0.25);
  EXPECT_FALSE(generate("henon", {.length = 5}).time().known());
}

TEST(Generate, TheSeedDecidesTheRun) {
  for (const std::string_view name : system_names()) {
    const auto run = [&](std::uint64_t seed) {
      return last_row(generate(name, {.length = 10, .seed = seed}));
    };
    EXPECT_EQ(run(1), run(1)) << name;
    EXPECT_NE(run(1), run(2)) << name;
  }
}

TEST(Generate, NoiseIsAShareOfEachColumnsDeviationAndLeavesTheOrbitAlone) {
  const Series clean = generate("henon");
  const Series noisy = generate("henon", {.noise = 0.1});
  // The standard deviations of the Hénon attractor.
  for (const auto& [name, deviation] : {std::pair{"x", 0.721}, {"y", 0.216}}) {
    double squares = 0;
    for (Row row = 0; row < clean.rows(); ++row) {
      squares += std::pow(noisy.values(name)[row] - clean.values(name)[row], 2);
    }
    EXPECT_NEAR(std::sqrt(squares / clean.rows()) / deviation, 0.1, 0.003) << name;
  }
}

TEST(Generate, ALongTransientCanBeInterrupted) {
  EXPECT_THROW(with_time_limit(0.01, [] { generate("lorenz", {.transient = 1e7}); }), Interrupted);
}

void expect_refusal(std::string_view name, const GenerateOptions& options, const char* cause) {
  EXPECT_THAT([&] { generate(name, options); },
              testing::ThrowsMessage<InputError>(HasSubstr(cause)));
}

TEST(Generate, BadInputNamesItsCause) {
  expect_refusal("lorentz", {}, "choose from lorenz, roessler");
  expect_refusal("lorenz", {.parameters = {"r=28"}}, "sigma=10,rho=28");
  expect_refusal("lorenz", {.parameters = {"rho"}}, "sets no parameter");
  expect_refusal("lorenz", {.parameters = {"rho=28x"}}, "use a number");
  expect_refusal("lorenz", {.parameters = {"rho=nan"}}, "use a number");
  expect_refusal("lorenz96", {.parameters = {"nodes=4.5"}}, "whole number");
  expect_refusal("lorenz", {.length = 0}, "`length`");
  expect_refusal("lorenz", {.length = 2'000'000'000}, "`length`");
  expect_refusal("lorenz", {.step = 1e300}, "too long");
  expect_refusal("lorenz", {.step = 0}, "`step`");
  expect_refusal("lorenz", {.initial = {1, 2}}, "give 3 instead of 2");
  expect_refusal("lorenz", {.noise = -1}, "`noise`");
  expect_refusal("henon", {.step = 0.5}, "whole number");
  expect_refusal("henon", {.parameters = {"a=2"}}, "diverges");
}

}  // namespace
}  // namespace takens
