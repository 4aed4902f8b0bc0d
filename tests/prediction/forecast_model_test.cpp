#include "takens/prediction/forecast_model.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "support/reference.hpp"
#include "takens/core/random.hpp"
#include "takens/prediction/linear_model.hpp"

namespace takens {
namespace {

using testing::DoubleNear;
using testing::Pointwise;

constexpr std::array every_estimator{Estimator::nearest, Estimator::simplex,
                                     Estimator::local_linear, Estimator::linear, Estimator::smap};

std::vector<double> path_from(const Series& series, const ForecastModel& model, Row library_end,
                              Row origin, int steps) {
  return forecast_paths(series, model, {0, library_end}, {&origin, 1}, steps)[0];
}

std::vector<double> rows_after(std::span<const double> values, Row origin, int steps) {
  return {values.begin() + origin + 1, values.begin() + origin + 1 + steps};
}

/// x[t] = 5 + 1.2 x[t - 1] - 0.5 x[t - 2] + noise.
Series second_order_process(int rows) {
  Random random(3);
  std::vector<double> x{16, 17};
  while (std::ssize(x) < rows)
    x.push_back(5 + 1.2 * x.back() - 0.5 * x.end()[-2] + random.normal());
  return Series({{"x", x}});
}

TEST(ForecastPaths, OneNeighbourFollowsTheClosestAnalogue) {
  const Series series = test::stored_series("henon.csv", {"x"}, 3000);
  const auto x = series.values("x");
  for (Row origin = 2500; origin < 2520; ++origin) {
    const auto distance = [&](Row row) {
      return std::hypot(x[row] - x[origin], x[row - 1] - x[origin - 1]);
    };
    Row closest = 1;
    for (Row row = 1; row < 2000 - 12; ++row)
      closest = distance(row) < distance(closest) ? row : closest;
    if (closest > 2000 - 24) continue;
    const ForecastModel model{"x", Estimator::nearest, {parse_embedding("x:0,x:1")}};
    EXPECT_THAT(path_from(series, model, 2000, origin, 12),
                Pointwise(DoubleNear(1e-14), rows_after(x, closest, 12)));
  }
}

// Three waves of one period, of which each pair here fixes the phase.
Series waves() {
  std::vector<Column> columns{{"x"}, {"y"}, {"z"}};
  for (int row = 0; row < 3000; ++row) {
    columns[0].values.push_back(std::sin(0.1 * row));
    columns[1].values.push_back(3 * std::cos(0.1 * row + 0.3));
    columns[2].values.push_back(20 + 5 * std::sin(0.1 * row));
  }
  return Series(columns);
}

TEST(ForecastPaths, StepHEstimatesTheTargetHRowsLater) {
  const Series series = waves();
  for (const char* target : {"z", "y"}) {
    for (const Estimator estimator : every_estimator) {
      for (const bool direct : {false, true}) {
        const ForecastModel model{target, estimator, {parse_embedding("x:0,z:78")}, direct, 4, 2};
        // A slip of one row would be an error of 0.3 or more.
        EXPECT_THAT(path_from(series, model, 2500, 2700, 90),
                    Pointwise(DoubleNear(0.06), rows_after(series.values(target), 2700, 90)))
            << target << ' ' << to_string(estimator) << ' ' << direct;
      }
    }
  }
}

TEST(ForecastPaths, ReadsNothingAfterTheOriginOrBetweenItsVectorAndTheLibrary) {
  const Series series = test::stored_series("lorenz.csv", {"x", "z"}, 1500);
  std::vector<Column> changed = series.columns();
  for (Column& column : changed) {
    std::fill(column.values.begin() + 1000, column.values.begin() + 1200, 99);
    std::fill(column.values.begin() + 1301, column.values.end(), -99);
  }
  for (const Estimator estimator : every_estimator) {
    for (const bool direct : {false, true}) {
      const ForecastModel model{"z", estimator, {parse_embedding("x:0,z:9,x:5")}, direct, 8, 2};
      EXPECT_EQ(path_from(series, model, 1000, 1300, 15),
                path_from(Series(changed), model, 1000, 1300, 15));
    }
  }
}

TEST(ForecastPaths, NoExampleSpansTwoSegments) {
  // Only across the break does anything but 0 follow 9.
  std::vector<double> x(40);
  for (int row = 0; row < 40; ++row) x[row] = row < 10 ? row : (row - 5) % 10;
  const Series series({{"x", x}}, {{0, 10}, {10, 40}});
  const ForecastModel model{"x", Estimator::nearest, {parse_embedding("x:0")}, true};
  EXPECT_EQ(path_from(series, model, 40, 34, 2), (std::vector<double>{0, 1}));
}

TEST(ForecastPaths, FillsAHoleInTheOriginsVector) {
  std::vector<Column> columns = waves().columns();
  const std::vector<double> x = columns[0].values;
  columns[0].values[2685] = missing;
  const ForecastModel model{"x", Estimator::linear, {parse_embedding("x:0,x:15")}};
  EXPECT_THAT(path_from(Series(columns), model, 2500, 2700, 5),
              Pointwise(DoubleNear(0.001), rows_after(x, 2700, 5)));
}

TEST(ForecastPaths, FillsHolesWithItsOwnForecastsOldestFirst) {
  const Series series = test::stored_series("henon.csv", {"x", "y"}, 3000);
  std::vector<Column> columns = series.columns();
  for (const Row row : {2895, 2896, 2898, 2900}) columns[0].values[row] = missing;
  for (const Row row : {2896, 2899}) columns[1].values[row] = missing;
  for (const bool direct : {false, true}) {
    const ForecastModel model{
        "x", Estimator::local_linear, {parse_embedding("x:0,y:0")}, direct, 8};
    EXPECT_THAT(path_from(Series(columns), model, 2500, 2900, 2),
                Pointwise(DoubleNear(0.02), rows_after(series.values("x"), 2900, 2)));
  }
}

TEST(ForecastPaths, EachDirectStepUsesTheNearestRowsThatHaveItsOutcome) {
  std::vector<Column> columns = test::stored_series("henon.csv", {"x"}, 700).columns();
  std::vector<double>& x = columns[0].values;
  for (Row row = 0; row < 600; row += 7) x[row] = missing;
  const ForecastModel model{"x", Estimator::nearest, {parse_embedding("x:0")}, true, 3};
  const std::vector<double> path = path_from(Series(columns), model, 600, 650, 500);
  for (int step = 1; step <= 500; ++step) {
    std::vector<Row> rows;
    for (Row row = 0; row + step < 600; ++row) {
      if (!std::isnan(x[row] + x[row + step])) rows.push_back(row);
    }
    std::ranges::sort(rows, {}, [&](Row row) { return std::abs(x[row] - x[650]); });
    EXPECT_NEAR(path[step - 1], (x[rows[0] + step] + x[rows[1] + step] + x[rows[2] + step]) / 3,
                1e-12);
  }
}

TEST(ForecastPaths, SeveralViewsGiveTheMeanOfTheirForecasts) {
  const Series series = test::stored_series("henon.csv", {"x", "y"}, 500);
  const auto last_step = [&](const std::vector<Embedding>& views) {
    return path_from(series, {"x", Estimator::simplex, views, false, 3}, 400, 450, 6).back();
  };
  const Embedding first = parse_embedding("x:0,y:0");
  const Embedding second = parse_embedding("x:0,x:3");
  EXPECT_NEAR(last_step({first, second}), (last_step({first}) + last_step({second})) / 2, 1e-12);
}

TEST(ForecastPaths, TheSmapsPlanesAreInTheUnitsOfTheData) {
  const Series series = test::stored_series("henon.csv", {"x", "y"}, 2000);
  const ForecastModel model{"y", Estimator::smap, {parse_embedding("x:0,y:0")}, false, 1, 3};
  const Row origin = 1800;
  EXPECT_THAT(smap_planes(series, model, {0, 1500}, {&origin, 1})[0],
              Pointwise(DoubleNear(1e-6), {0.0, 0.3, 0.0}));
}

TEST(LinearModel, FindsTheOrderAndTheCoefficientsOfAProcess) {
  const Series series = second_order_process(20'000);
  const Embedding lags = autoregression_lags(series, "x", 40);
  EXPECT_EQ(to_string(lags), "x:0,x:1");
  const std::vector<Axis> targets{{series.values("x"), 1}, {series.values("x"), -1}};
  const LinearModel model(delay_points(series, lags, {.after = 1}), targets);
  const std::vector<double> newer{17, 18, 17};
  const std::vector<double> older{17, 17, 18};
  EXPECT_THAT(model.predict({{{newer}, {older}}, {0, 1, 2}}),
              Pointwise(DoubleNear(0.03), {16.9, 18.1, 16.4}));
  EXPECT_THAT(model.predict({{{newer}, {older}}, {0, 1, 2}}, 1),
              Pointwise(DoubleNear(1e-9), older));
}

}  // namespace
}  // namespace takens
