#include "takens/series/glitches.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <map>

#include "takens/core/random.hpp"

namespace takens {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// The rows that are left out of noise around 100 in which `changes` replace some values.
std::vector<Row> left_out(const std::map<Row, double>& changes) {
  Random random(1);
  std::vector<double> values(3000);
  for (double& value : values) value = 100 + 0.01 * random.normal();
  for (const auto& [row, value] : changes) values[row] = value;
  std::vector<std::string> notes;
  const Series cleaned = without_glitches(Series({{"x", values}}), notes);
  std::vector<Row> rows;
  for (Row row = 0; row < cleaned.rows(); ++row) {
    if (std::isnan(cleaned.values("x")[row]) && !std::isnan(values[row])) rows.push_back(row);
  }
  return rows;
}

std::map<Row, double> train_of(double value) {
  std::map<Row, double> train;
  for (Row row = 100; row <= 600; row += 100) train[row] = value;
  return train;
}

TEST(Glitches, AreFoundBesideAHoleAndAtTheEnds) {
  EXPECT_THAT(left_out({{0, 90}, {700, 101}, {701, missing}, {2999, 110}}),
              ElementsAre(0, 700, 2999));
}

TEST(Glitches, AreNeitherSpikeTrainsNorLongerEvents) {
  EXPECT_THAT(left_out(train_of(101)), IsEmpty());
  EXPECT_THAT(left_out({{700, 101}, {701, 101}}), IsEmpty());
}

TEST(Glitches, StandOutOfASpikeTrain) {
  auto changes = train_of(101);
  changes[1500] = 200;
  EXPECT_THAT(left_out(changes), ElementsAre(1500));
}

TEST(Glitches, IncludeAnyNumberOfDropoutsToZero) {
  EXPECT_THAT(left_out(train_of(0)), ElementsAre(100, 200, 300, 400, 500, 600));
}

}  // namespace
}  // namespace takens
