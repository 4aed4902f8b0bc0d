#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/program.hpp"

namespace takens {
namespace {

using ForecastProgram = test::Program;
using testing::HasSubstr;
using testing::StartsWith;

TEST_F(ForecastProgram, ContinuesTheDatesOfTheFile) {
  run("(echo month,sales; for y in $(seq 2000 2009); do for m in $(seq -w 1 12); do "
      "echo $y-$m,1$m; done; done) >in.csv");
  const test::Outcome outcome = run("takens forecast in.csv --steps 2 --model nearest -o out.csv");
  EXPECT_THAT(outcome.output, StartsWith("Forecast of sales, with 90 % intervals"));
  EXPECT_THAT(outcome.output, HasSubstr("beats persistence"));
  EXPECT_EQ(contents("out.csv"),
            "month,step,forecast,lower,upper\n2010-01,1,101,101,101\n2010-02,2,102,102,102\n");
}

TEST_F(ForecastProgram, GivesTheSameOutputOnOneAndTwoThreads) {
  run("takens generate henon --length 500 --noise 0.02 -o in.csv");
  const std::string command = "takens forecast in.csv --steps 3 --json --threads ";
  const std::string serial = run(command + "1").output;
  EXPECT_EQ(run(command + "2").output, serial);
  const auto result = nlohmann::json::parse(serial);
  EXPECT_EQ(result["times"], (nlohmann::json{501, 502, 503}));
  EXPECT_LT(result["lower"][2], result["forecast"][2]);
  EXPECT_EQ(result["skill"]["autoregression"]["beaten"], true);
}

TEST_F(ForecastProgram, ReportsTheSweepAndTheCoefficientsOfTheSmap) {
  run("takens generate henon --length 500 -o in.csv");
  const auto result = nlohmann::json::parse(
      run("takens forecast in.csv --model smap --embedding x:0,x:1 --steps 1 --json").output);
  EXPECT_EQ(result["smap"]["sweep"].size(), 10);
  EXPECT_EQ(result["model"]["theta"], 8);
  EXPECT_EQ(result["smap"]["times"][0], 400);

  // The next y is 0.3 x, whatever θ.
  const auto given = nlohmann::json::parse(
      run("takens forecast in.csv --model smap --embedding x:0 --target y --theta 2 --json")
          .output);
  EXPECT_EQ(given["smap"]["sweep"].size(), 1);
  EXPECT_NEAR(given["smap"]["coefficients"][0][1], 0.3, 1e-6);
}

TEST_F(ForecastProgram, NamesTheCauseOfBadInput) {
  run("takens generate henon --length 300 -o in.csv");
  expect_refusal("takens forecast in.csv --steps 0", "--steps");
  expect_refusal("takens forecast in.csv --target q", "choose from");
  expect_refusal("takens forecast in.csv --model best", "choose from auto, nearest");
  expect_refusal("takens forecast in.csv --model multiview --embedding x:0", "leave out");
  expect_refusal("takens forecast in.csv --embedding x:0,x:2000000000", "shorter --embedding");
  expect_refusal("takens forecast in.csv --model linear --direct --steps 400", "lower --steps");
  expect_refusal("takens forecast in.csv --theiler 200", "in the training period");
  expect_refusal("head -30 in.csv | takens forecast -", "needs 40");
}

}  // namespace
}  // namespace takens
