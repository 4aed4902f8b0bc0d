#include "takens/prediction/simplex.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "prediction/stored_problem.hpp"
#include "support/brute_force.hpp"
#include "support/every_target.hpp"
#include "takens/core/error.hpp"
#include "takens/prediction/local_models.hpp"
#include "takens/statistics/skill.hpp"

namespace takens::test {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::IsNan;
using ::testing::Pointwise;

TEST(Simplex, MatchesStoredPredictions) {
  for (const Case& stored : stored_cases("edm/simplex")) {
    SCOPED_TRACE(label(stored));
    const StoredProblem problem(stored);
    auto found = simplex(KdTree(problem.library), problem.target, problem.queries,
                         {.theiler = stored["theiler"]});
    EXPECT_NEAR(pearson(found, problem.observed), stored["rho"], tolerance);
    if (stored.contains("rmse")) {
      EXPECT_NEAR(rmse(found, problem.observed), stored["rmse"], tolerance);
      EXPECT_NEAR(mae(found, problem.observed), stored["mae"], tolerance);
    }
    const std::vector<double> expected = stored["predictions"];
    found.resize(expected.size());
    EXPECT_THAT(found, Pointwise(DoubleNear(tolerance), expected));
  }
}

TEST(Simplex, MatchesTheDefinitionWithTiesOnEveryTarget) {
  Random random(1);
  for (const int k : {1, 3, 12}) {
    const auto values = random_values(random, 300, 0.25);
    const auto others = random_values(random, 40, 0.25);
    const Points library{{{values, 0}, {values, -2}}, rows_from(2, 299)};
    const Points queries{{{others, 0}, {others, 1}}, rows_from(0, 37)};
    const Neighbors neighbors = brute_force_nearest(library, queries, {k, no_theiler});
    std::vector<double> expected;
    for (const Row query : queries.rows) {
      const auto distance = [&](Row row) {
        return std::hypot(values[row] - others[query], values[row - 2] - others[query + 1]);
      };
      double sum = 0;
      double total = 0;
      for (const Row row : neighbors.of(query)) {
        const double weight =
            distance(row) == 0 ? 1 : std::exp(-distance(row) / distance(neighbors.of(query)[0]));
        sum += weight * values[row + 1];
        total += weight;
      }
      expected.push_back(sum / total);
    }
    on_every_target([&] {
      EXPECT_THAT(simplex(KdTree(library), {values, 1}, queries, {.neighbors = k}),
                  Pointwise(DoubleNear(1e-13), expected));
    });
  }
}

TEST(Simplex, AQueryWithTooFewNeighboursIsMissing) {
  const std::vector<double> values{0, 1, 2, 3, 4};
  const KdTree tree({{{values}}, rows_from(0, 5)});
  EXPECT_THAT(simplex(tree, {values}, tree.points(), {.neighbors = 1, .theiler = 2}),
              ElementsAre(3, 4, IsNan(), 0, 1));
  EXPECT_THROW(simplex(tree, {values}, {{{values}, {values}}, {0}}), InputError);
}

TEST(LocalLinear, RecoversAPlaneAtQueriesOnOtherAxes) {
  Random random(2);
  const auto x = random_values(random, 200);
  const auto y = random_values(random, 200);
  std::vector<double> height(x.size());
  for (std::size_t row = 0; row < x.size(); ++row) height[row] = 1 + 2 * x[row] - 3 * y[row];
  const std::vector<double> point{0.5, -1};
  const Points library{{{x}, {y}}, rows_from(0, 200)};
  const Points query{{{point, 0}, {point, 1}}, {0}};
  const Neighbors neighbors = nearest(KdTree(library), query, {8, no_theiler});
  EXPECT_NEAR(local_linear_fit(neighbors, library.axes, query.axes, {height})[0], 5, 1e-6);
}

}  // namespace
}  // namespace takens::test
