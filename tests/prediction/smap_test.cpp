#include "takens/prediction/smap.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "prediction/stored_problem.hpp"
#include "support/brute_force.hpp"
#include "support/every_target.hpp"
#include "takens/core/error.hpp"
#include "takens/statistics/skill.hpp"

namespace takens::test {
namespace {

void expect_start(std::vector<double> found, const std::vector<double>& expected) {
  found.resize(expected.size());
  EXPECT_THAT(found, ::testing::Pointwise(::testing::DoubleNear(tolerance), expected));
}

TEST(Smap, MatchesStoredSweepsOnEveryTarget) {
  for (const Case& stored : stored_cases("edm/smap")) {
    SCOPED_TRACE(label(stored));
    const StoredProblem problem(stored);
    on_every_target([&] {
      const auto fits = smap(problem.library, problem.target, problem.queries,
                             {.thetas = stored["thetas"], .keep_coefficients = true});
      for (std::size_t index = 0; index < fits.size(); ++index) {
        EXPECT_NEAR(pearson(fits[index].predictions, problem.observed), stored["rho"][index],
                    tolerance);
      }
      const auto fit_at = [&](double theta) {
        return *std::ranges::find(fits, theta, &SmapFit::theta);
      };
      for (const Case& first : stored["predictions"]) {
        expect_start(fit_at(first["theta"]).predictions, first["values"]);
      }
      std::vector<double> coefficients;
      for (const Case& row : stored["coefficients"]["values"]) {
        coefficients.insert(coefficients.end(), row.begin(), row.end());
      }
      expect_start(fit_at(stored["coefficients"]["theta"]).coefficients, coefficients);
    });
  }
}

/// A weighted line through the rows of `library`, straight from the definition.
double weighted_line_at(double query, const Points& library, Axis target, double theta) {
  const Axis x = library.axes[0];
  double mean = 0;
  for (const Row row : library.rows) mean += std::abs(x[row] - query) / library.size();
  double w = 0, wx = 0, wy = 0, wxx = 0, wxy = 0;
  for (const Row row : library.rows) {
    const double offset = x[row] - query;
    const double weight = std::pow(std::exp(-theta * std::abs(offset) / mean), 2);
    w += weight;
    wx += weight * offset;
    wy += weight * target[row];
    wxx += weight * offset * offset;
    wxy += weight * offset * target[row];
  }
  return (wy * wxx - wx * wxy) / (w * wxx - wx * wx);
}

TEST(Smap, TheTheilerWindowEndsWithItsSegment) {
  Random random(3);
  const auto values = random_values(random, 151);
  const std::vector<RowRange> segments{{0, 60}, {60, 151}};
  const Points points{{{values}}, rows_from(0, 150)};
  std::vector<double> expected;
  for (const Row query : points.rows) {
    Points rest = points;
    std::erase_if(rest.rows, [&](Row row) {
      return std::abs(row - query) <= 7 && (row < 60) == (query < 60);
    });
    expected.push_back(weighted_line_at(values[query], rest, {values, 1}, 3));
  }
  on_every_target([&] {
    const SmapOptions options{.thetas = {3}, .theiler = 7, .segments = segments};
    expect_start(smap(points, {values, 1}, points, options)[0].predictions, expected);
  });
}

TEST(Smap, ForecastsASinusoidFromAxesThatDependOnEachOther) {
  std::vector<double> values(400);
  for (int row = 0; row < 400; ++row) values[row] = 1000 + std::sin(0.3 * row);
  const std::vector<Axis> axes{{values, 0}, {values, -1}, {values, -2}, {values, -3}};
  for (const SmapFit& fit : smap({axes, rows_from(3, 300)}, {values, 5},
                                 {axes, rows_from(310, 390)}, {.thetas = {0, 8, 100}})) {
    expect_start(fit.predictions, {values.begin() + 315, values.begin() + 395});
  }
}

TEST(Smap, NeedsEnoughRowsAndAValidTheta) {
  const std::vector<double> values{0, 1, 3};
  const Points points{{{values}}, {0, 1}};
  EXPECT_TRUE(std::isnan(smap(points, {values, 1}, points, {.theiler = 0})[0].predictions[0]));
  EXPECT_THROW(smap(points, {values, 1}, points, {.thetas = {-1}}), InputError);
}

}  // namespace
}  // namespace takens::test
