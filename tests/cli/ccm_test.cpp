#include <nlohmann/json.hpp>

#include "support/program.hpp"

namespace takens::test {
namespace {

class CcmProgram : public Program {
 protected:
  void SetUp() override {
    ASSERT_EQ(run("takens generate logistic --length 800 --parameters ry=3.7,y_to_x=0 -o maps.csv")
                  .status,
              0);
  }
};

TEST_F(CcmProgram, SaysWhatDrivesWhat) {
  EXPECT_THAT(run("takens ccm maps.csv -o links.csv").output, testing::StartsWith("x drives y\n"));
  EXPECT_THAT(contents("links.csv"), testing::HasSubstr("\nx,y,true,"));
  const auto link = nlohmann::json::parse(run("takens ccm maps.csv --json").output)["links"][1];
  EXPECT_EQ(link["cause"], "x");
  EXPECT_EQ(link["causal"], true);
  EXPECT_EQ(link["verdict"], "x drives y");
  EXPECT_LT(link["p_value"], 0.005);
}

TEST_F(CcmProgram, TakesASavedEmbeddingOfTheEffect) {
  const Outcome outcome =
      run("takens embed maps.csv --embedding y:0,y:1 -o y.json >/dev/null && "
          "takens ccm maps.csv --embedding y.json --effects y --lag -1 --json");
  const auto links = nlohmann::json::parse(outcome.output)["links"];
  ASSERT_EQ(links.size(), 1);
  EXPECT_EQ(links[0]["embedding"], nlohmann::json::parse(contents("y.json"))["embedding"]);
  EXPECT_EQ(links[0]["lag"], -1);
  expect_refusal("takens ccm maps.csv --embedding y.json -o y.json", "y.json");
}

TEST_F(CcmProgram, RefusesBadInputInOneLine) {
  expect_refusal("takens ccm maps.csv --columns x", "--columns");
  expect_refusal("takens ccm maps.csv --null other", "--null");
  expect_refusal("takens ccm maps.csv --null seasonal", "--period");
  expect_refusal("takens ccm maps.csv --max-lag 400", "--max-lag");
  expect_refusal("takens ccm maps.csv --alpha 0", "--alpha");
  expect_refusal("takens ccm maps.csv --effects z", "\"z\"");
}

}  // namespace
}  // namespace takens::test
