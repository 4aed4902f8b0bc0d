#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "support/program.hpp"

namespace takens {
namespace {

using ScanProgram = test::Program;

const std::string scan_lorenz = R"(takens scan "$DATA/lorenz_dt002.csv" --columns x )";

TEST_F(ScanProgram, PrintsASummaryAndSavesAResultThatOthersRead) {
  const test::Outcome outcome = run(scan_lorenz + "--horizon 20 --gap 15 -o r.json");
  EXPECT_THAT(outcome.output, testing::StartsWith("Embedding x:0,x:3,x:6 (dimension 3, delay 3)"));
  EXPECT_THAT(outcome.output, testing::HasSubstr("rho 0.99070"));
  const auto result = nlohmann::json::parse(contents("r.json"));
  EXPECT_EQ(result["command"], "scan");
  EXPECT_EQ(result["grid"][22]["library"], 924);
  EXPECT_NEAR(result["best"]["rho"], 0.97953, 5e-6);
  EXPECT_NEAR(result["baseline"]["rho"], 0.23096, 5e-6);

  EXPECT_THAT(run(R"(takens embed "$DATA/lorenz_dt002.csv" --objective skill --embedding r.json )"
                  "--horizon 20 --gap 15")
                  .output,
              testing::HasSubstr("rho 0.99070"));
}

TEST_F(ScanProgram, TakesASeedAndDoesNotDependOnIt) {
  const test::Outcome seeded = run(scan_lorenz + "--horizon 20 --seed 7");
  EXPECT_EQ(seeded.status, 0);
  EXPECT_EQ(seeded.output, run(scan_lorenz + "--horizon 20").output);
}

TEST_F(ScanProgram, RefusesBadOptions) {
  expect_refusal(scan_lorenz + "--horizon 0", "--horizon");
  expect_refusal(scan_lorenz + "--horizon 700", "needs 2841");
  expect_refusal(scan_lorenz + "--gap 2147483647", "--gap");
  expect_refusal(scan_lorenz + "--max-delay 2000000000", "--max-delay");
  expect_refusal(scan_lorenz + "--max-dimension 0", "--max-dimension");
}

}  // namespace
}  // namespace takens
