#include "takens/analysis/scan.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "support/brute_force.hpp"
#include "support/reference.hpp"
#include "takens/core/error.hpp"
#include "takens/core/execution.hpp"
#include "takens/io/scan_result.hpp"

namespace takens::test {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Series sampled_lorenz(Row rows = 2500) { return stored_series("lorenz_dt002.csv", {"x"}, rows); }

template <class Change>
Series with_each_value(const Series& series, Change change) {
  std::vector<Column> columns = series.columns();
  for (Row row = 0; double& value : columns[0].values) value = change(row++, value);
  return Series(columns);
}

TEST(Scan, MatchesStoredGrids) {
  for (const Case& stored : stored_cases("edm/grid")) {
    SCOPED_TRACE(label(stored));
    const ScanResult result =
        scan(series_of(stored), {.horizon = stored["horizon"], .gap = stored["gap"]});
    ASSERT_EQ(result.grid.cells.size(), 70);
    for (const GridCell& cell : result.grid.cells) {
      EXPECT_NEAR(cell.rho, stored["rho"][cell.dimension - 1][cell.delay - 1], tolerance);
    }
    for (const GridCell& cell : result.grid.best_by_dimension()) {
      EXPECT_EQ(cell.delay, stored["best_tau_per_E"][cell.dimension - 1]);
    }
    EXPECT_EQ(result.embedding, uniform_embedding("x", stored["best_E"], stored["best_tau"]));
    EXPECT_NEAR(result.test.simplex.rho, stored["test_rho"], tolerance);
    EXPECT_NEAR(result.test.autocorrelation, stored["acf_at_Tp"], tolerance);
  }
}

TEST(Scan, NoChoiceDependsOnTheTestPeriod) {
  const Series original = sampled_lorenz();
  const Series changed = with_each_value(original, [](Row row, double value) {
    if (row < 1875) return value;
    return row % 97 == 0 ? missing : 1e3 + row + 50 * std::sin(value);
  });
  for (const PreparationOptions& preparation :
       {PreparationOptions{}, {.every = 3, .detrend = true, .deseasonalize = 12}}) {
    const auto choices = [&](const Series& series) {
      Case all = Case::parse(to_json(scan(series, {.preparation = preparation})));
      const Case test = all["test"]["rho"];
      for (const char* field : {"test", "baseline", "summary", "data"}) all.erase(field);
      return std::pair(all, test);
    };
    const auto [before, test_before] = choices(original);
    const auto [after, test_after] = choices(changed);
    EXPECT_EQ(before, after);
    EXPECT_NE(test_before, test_after);
  }
}

TEST(Scan, ChoosesAHorizonAtWhichNoChangeHasDecayed) {
  const ScanResult flow = scan(sampled_lorenz());
  const HorizonSweep& tried = flow.horizon_choice;
  const auto chosen = std::ranges::find(tried.horizons, flow.grid.horizon) - tried.horizons.begin();
  ASSERT_GT(chosen, 0);
  EXPECT_GE(tried.rho[chosen] - tried.baseline[chosen], 0.5);
  EXPECT_LT(tried.rho[chosen - 1] - tried.baseline[chosen - 1], 0.5);
  EXPECT_TRUE(flow.test.beats_baseline);
  EXPECT_GT(flow.sweep.rho.front(), 0.99);
  EXPECT_LT(flow.sweep.rho.back(), 0.5);

  ASSERT_EQ(flow.nearby.size(), 2);
  for (const NearbyHorizon& nearby : flow.nearby) {
    const auto plateau = scan(sampled_lorenz(), {.horizon = nearby.horizon}).grid.plateau();
    EXPECT_EQ(nearby.agrees, std::ranges::any_of(plateau, [&](const GridCell& cell) {
                return uniform_embedding("x", cell.dimension, cell.delay) == flow.embedding;
              }));
  }
  EXPECT_EQ(scan(stored_series("henon.csv", {"x"}, 1000)).grid.horizon, 1);
}

TEST(Scan, ThePlateauHasASimplerMember) {
  const GridSkill grid = scan(sampled_lorenz(), {.horizon = 20}).grid;
  EXPECT_EQ(grid.best.dimension, 3);
  EXPECT_EQ(grid.simplest.dimension, 2);
  EXPECT_GT(grid.simplest.rho, grid.best.rho - 0.01);
}

TEST(Scan, NoiseDoesNotBeatTheBaseline) {
  Random random(4);
  const Series white({{"x", random_values(random, 1500)}});
  double level = 0;
  const Series red =
      with_each_value(white, [&](Row, double step) { return level = 0.9 * level + step; });
  for (const Series& noise : {white, red}) {
    const ScanResult result = scan(noise);
    EXPECT_FALSE(result.test.beats_baseline);
    EXPECT_THAT(result.report.notes, Contains(HasSubstr("may be noise")));
  }
}

TEST(Scan, FindsALongAutocorrelationTime) {
  const Series slow = with_each_value(Series({{"x", std::vector<double>(40'000)}}),
                                      [](Row row, double) { return std::sin(row / 200.0); });
  EXPECT_NEAR(Holdout(slow, {}).gap(), 200 * std::acos(std::exp(-1)), 3);
}

TEST(Scan, ShortSeriesShrinkTheDefaultRangeAndMarkAGivenOne) {
  const Series series = stored_series("henon.csv", {"x"}, 176);
  const auto infeasible = [](const ScanResult& result) {
    return std::ranges::count_if(result.grid.cells, [](auto cell) { return std::isnan(cell.rho); });
  };
  const ScanResult fitted = scan(series);
  EXPECT_LT(fitted.grid.cells.size(), 70);
  EXPECT_EQ(infeasible(fitted), 0);
  const ScanResult given = scan(series, {.max_dimension = 7, .max_delay = 10});
  EXPECT_EQ(given.grid.cells.size(), 70);
  EXPECT_GT(infeasible(given), 0);
  EXPECT_EQ(given.embedding, uniform_embedding("x", 2, 1));
}

TEST(Scan, OnlyACellThatCanBeTestedWins) {
  Random random(6);
  for (int repeat = 0; repeat < 20; ++repeat) {
    const Series noise({{"x", random_values(random, 78)}});
    EXPECT_GE(scan(noise, {.max_dimension = 7, .max_delay = 10}).test.queries, 10);
  }
}

TEST(Scan, WorksFromTheStatedLengthOn) {
  EXPECT_THAT([] { scan(sampled_lorenz(44)); }, ThrowsMessage<InputError>(HasSubstr("needs 45")));
  const ScanOptions far{.horizon = 5, .gap = 3};
  EXPECT_THAT([&] { scan(sampled_lorenz(68), far); },
              ThrowsMessage<InputError>(HasSubstr("needs 69")));
  const Series series = sampled_lorenz(130);
  for (Row rows = 45; rows <= series.rows(); ++rows) {
    EXPECT_GE(scan(series.slice({0, rows})).test.queries, 10) << rows;
    if (rows >= 69) {
      EXPECT_GE(scan(series.slice({0, rows}), far).test.queries, 10) << rows;
    }
  }
}

TEST(Scan, VectorsAvoidMissingValuesAndBreaks) {
  const Series holed = with_each_value(sampled_lorenz(), [](Row row, double value) {
    return row == 300 || row == 2000 ? missing : value;
  });
  const Series broken(holed.columns(), {{0, 2200}, {2200, 2500}});
  const Holdout holdout(broken, {.gap = 15});
  const HoldoutTest test = holdout.test(uniform_embedding("x", 3, 3), 20);
  EXPECT_EQ(test.queries, 610 - 2 * (6 + 20) - 4);
  EXPECT_GT(test.simplex.rho, 0.98);
  EXPECT_GT(scan(broken).grid.best.rho, 0.98);
}

TEST(Scan, UnitsAndThreadsDoNotMatter) {
  const auto rho_at_scale = [](double scale) {
    const auto scaled = [&](Row, double value) { return scale * value; };
    return scan(with_each_value(sampled_lorenz(), scaled), {.horizon = 20}).grid.best.rho;
  };
  EXPECT_NEAR(rho_at_scale(1e-200), rho_at_scale(1e200), tolerance);
  std::string alone;
  execute({.threads = 1}, [&] { alone = to_json(scan(sampled_lorenz())); });
  EXPECT_EQ(alone, to_json(scan(sampled_lorenz())));
}

}  // namespace
}  // namespace takens::test
