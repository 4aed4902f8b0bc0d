#include "support/program.hpp"
#include "support/reference.hpp"

namespace takens {
namespace {

using testing::HasSubstr;
using testing::StartsWith;
using RqaCommand = test::Program;

TEST_F(RqaCommand, SummarisesTheColumnsAsTheState) {
  const test::Outcome outcome =
      run("takens rqa $DATA/henon.csv --rows :1000 --embedding none --threshold 0.1");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.output, StartsWith("Recurrence plot of x:0,y:0"));
  EXPECT_THAT(outcome.output, HasSubstr("0.86676  determinism"));
  EXPECT_THAT(outcome.output, HasSubstr("0.1 in the data's units"));
  EXPECT_THAT(outcome.output, testing::Not(HasSubstr("overlapping lags")));
}

TEST_F(RqaCommand, ListsAFewWindowsAndWarnsOfOverlappingLags) {
  const std::string command = "takens rqa $DATA/henon.csv --rows :1001 --embedding x:0,x:1 ";
  const std::string summary = run(command + "--window 500").output;
  EXPECT_THAT(summary, HasSubstr("252 to 751"));
  EXPECT_THAT(summary, HasSubstr("overlapping lags"));
  EXPECT_THAT(run(command + "--window 50").output, testing::EndsWith(".json output lists them\n"));
}

TEST_F(RqaCommand, WritesWindowsAsATable) {
  run("takens rqa $DATA/henon.csv --embedding x:0,x:1 --window 1000 --step 900 -o w.csv");
  EXPECT_THAT(contents("w.csv"), HasSubstr("first_row,last_row,RR,DET,"));
  EXPECT_THAT(contents("w.csv"), HasSubstr(",1802,2801,"));
}

TEST_F(RqaCommand, ReadsThePartnersColumnsAndSavedEmbeddings) {
  const std::string command = "takens rqa $DATA/lorenz.csv --rows :500 ";
  run(command + "--embedding z:0,z:7 -o z.json");
  const auto json =
      test::Case::parse(run(command + "--embedding x:0 --joint z.json --json").output);
  EXPECT_EQ(json["kind"], "joint");
  EXPECT_EQ(json["vectors"], 493);
  EXPECT_GT(json["measures"]["JRRF"], 0);
  expect_refusal(command + "--embedding x:0 --joint z.json -o z.json", "z.json");
  expect_refusal(command + "--metric taxi", "--metric");
}

}  // namespace
}  // namespace takens
