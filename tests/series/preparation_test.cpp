#include "takens/series/preparation.hpp"

#include <array>
#include <cmath>
#include <numbers>

#include "support/tables.hpp"
#include "takens/core/random.hpp"

namespace takens {
namespace {

using testing::DoubleNear;
using testing::Each;
using testing::Pointwise;

double trend_and_season(int time) { return 100 + 0.5 * time + std::array{3, -1, 4, -6}[time % 4]; }

TEST(Preparation, DifferencesStopAtGapsAndMissingValues) {
  const Series series({{"x", {1, 3, missing, 4, 9, 20, 22}}}, {{0, 5}, {5, 7}});
  EXPECT_THAT(column_at(Preparation(series, {.difference = true}).series(), 0),
              same_values({missing, 2, missing, missing, 5, missing, 2}));
}

TEST(Preparation, TrendAndSeasonKeepTheirPhaseOverAGap) {
  Table table{{{.name = "time"}, {.name = "x"}}};
  for (int time = 0; time < 30; ++time) {
    if (time == 9) time = 12;
    table.columns[0].numbers.push_back(time);
    table.columns[1].numbers.push_back(trend_and_season(time));
  }
  const Preparation preparation(to_series(table), {.detrend = true, .deseasonalize = 4}, 15);
  EXPECT_THAT(column_at(preparation.series(), 0), Each(DoubleNear(0, 1e-12)));
  EXPECT_THAT(preparation.restore("x", 26, std::array{0.0, 1.0}),
              Pointwise(DoubleNear(1e-12), {trend_and_season(30), trend_and_season(31) + 1}));
}

TEST(Preparation, LaterRowsDoNotReachTheFit) {
  const Preparation preparation(Series({{"x", {1, 3, missing, 7, 1000}}}), {.detrend = true}, 4);
  EXPECT_THAT(column_at(preparation.series(), 0),
              Pointwise(testing::NanSensitiveDoubleNear(1e-12),
                        std::vector<double>{0, 0, missing, 0, 991}));
}

TEST(Preparation, APeriodNeedNotBeWhole) {
  std::vector<double> values(4000);
  for (int row = 0; row < 4000; ++row) values[row] = std::sin(2 * std::numbers::pi * row / 52.18);
  // Half a row of phase is the most that is lost.
  EXPECT_THAT(column_at(Preparation(Series({{"x", values}}), {.deseasonalize = 52.18}).series(), 0),
              Each(DoubleNear(0, 1.1 * std::numbers::pi / 52)));
}

TEST(Preparation, RestoringUndoesEveryCombination) {
  Random random(1);
  std::vector<double> values(90);
  for (int row = 0; row < 90; ++row) values[row] = trend_and_season(row) + random.normal();
  for (int choice = 0; choice < 16; ++choice) {
    const PreparationOptions options{
        .every = 1 + choice % 2,
        .difference = (choice & 2) != 0,
        .detrend = (choice & 4) != 0,
        .deseasonalize = choice < 8 ? std::nullopt : std::optional(4.0)};
    const Preparation preparation(Series({{"x", values}}), options, 30);
    const auto restored =
        preparation.restore("x", 35, preparation.series().values("x").subspan(36, 5));
    for (int step = 0; step < 5; ++step)
      EXPECT_NEAR(restored[step], values[(36 + step) * options.every], 1e-10) << choice;
  }
}

TEST(Preparation, RefusesWhatCannotBeFitted) {
  const Series series({{"x", {3, 1, 4, 1, 5}}});
  EXPECT_THAT(refusal_of([&] { return Preparation(series, {.deseasonalize = 3}); }),
              testing::HasSubstr("two periods, 6 rows"));
  EXPECT_THROW(Preparation(series, {.every = 0}), InputError);
}

}  // namespace
}  // namespace takens
