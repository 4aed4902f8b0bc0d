#include "takens/search/objectives.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "support/brute_force.hpp"
#include "support/reference.hpp"
#include "takens/core/error.hpp"
#include "takens/search/preselections.hpp"
#include "takens/search/score.hpp"
#include "takens/search/strategies.hpp"
#include "takens/statistics/skill.hpp"

namespace takens {
namespace {

std::vector<double> losses_of_stored_candidates(const test::Case& stored, const Series& series,
                                                const Objective& objective) {
  const SearchSpace space(series,
                          {.max_lag = stored["delay_range"][1], .theiler = stored["theiler"]});
  Expansion parent(space, test::path_of(stored["parent_series"], stored["parent_delays"]),
                   objective.direction());
  const test::Case& output = stored["output"];
  return objective.child_losses(
      parent, 0, test::path_of(output["candidate_series"], output["candidate_delays"]));
}

TEST(Objectives, PredictionMatchesTheStoredLosses) {
  for (const test::Case& stored : test::stored_cases("julia/loss_prediction_rmse")) {
    EXPECT_THAT(losses_of_stored_candidates(stored, test::series_of(stored), PredictionError()),
                test::near_stored(stored["output"]["loss"]))
        << test::label(stored);
  }
}

TEST(Objectives, KlMatchesTheStoredLossesAndIsFiniteWhereThoseAreNot) {
  for (const test::Case& stored : test::stored_cases("julia/loss_prediction_kl")) {
    const auto losses =
        losses_of_stored_candidates(stored, test::series_of(stored), PredictionDivergence());
    for (std::size_t index = 0; index < losses.size(); ++index) {
      const test::Case& expected = stored["output"]["loss"][index];
      EXPECT_TRUE(std::isfinite(losses[index]));
      if (expected.is_string()) continue;
      EXPECT_NEAR(losses[index], expected, test::tolerance) << test::label(stored) << index;
    }
  }
}

TEST(Objectives, CrossMapReadsTheTargetAtTheNewestCoordinate) {
  for (const test::Case& stored : test::stored_cases("julia/loss_ccm")) {
    const Series series = test::stored_series(
        stored["input"], {stored["columns"][0], stored["target_column"]}, stored["rows"]);
    auto rho =
        losses_of_stored_candidates(stored, series, CrossMapSkill({stored["target_column"]}));
    std::ranges::transform(rho, rho.begin(), std::negate());
    EXPECT_THAT(rho, test::near_stored(stored["output"]["rho_target_at_newest_coordinate"]))
        << test::label(stored);
  }
}

/// The first rows of a forward embedding, each coordinate standardised over them.
NearestDistances restandardized_distances(const Series& series, const Path& path, int rows,
                                          int theiler) {
  std::vector<Signal> signals;
  signals.reserve(path.size());
  std::vector<ShiftedSignal> coordinates;
  for (const auto [column, delay] : path) {
    signals.push_back(standardize(series.slice({delay, delay + rows}).columns()[column]));
    coordinates.push_back({&signals.back(), 0});
  }
  const RowRange all{0, rows};
  const KdTree tree({axes_of(coordinates), complete_rows({}, {&all, 1})});
  return nearest_distances(coordinates, nearest(tree, tree.points(), {.theiler = theiler}));
}

TEST(Objectives, FalseNeighborShareMatchesTheStoredLossesOnTheStoredRows) {
  for (const test::Case& stored : test::stored_cases("julia/loss_fnn")) {
    const Series series = test::series_of(stored);
    const test::Case& output = stored["output"];
    const Path parent = test::path_of(stored["parent_series"], stored["parent_delays"]);
    const Path candidates = test::path_of(output["candidate_series"], output["candidate_delays"]);
    const int span = std::ranges::max(parent, {}, &Term::delay).delay;
    for (std::size_t index = 0; index < candidates.size(); ++index) {
      int longest = 0;
      for (const auto [column, delay] : candidates) {
        if (column == candidates[index].column) longest = std::max(longest, delay);
      }
      Path child = parent;
      child.push_back(candidates[index]);
      const double share = false_neighbor_share(
          restandardized_distances(series, parent, series.rows() - span - longest,
                                   stored["theiler"]),
          restandardized_distances(
              series, child, series.rows() - std::max(span, child.back().delay), stored["theiler"]),
          2);
      // Where no neighbour is false, the stored loss is 1.
      const double expected = output["loss"][index];
      EXPECT_NEAR(share == 0 ? 1 : share, expected, test::tolerance) << test::label(stored);
    }
  }
}

TEST(Objectives, FalseNeighborLossEqualsBruteForceWhateverTheSiblings) {
  const Series series = test::stored_series("lorenz_noisy.csv", {"x"}, 600);
  const SearchSpace space(series, {.max_lag = 40, .theiler = 10});
  Expansion parent(space, {{0, 0}, {0, 16}}, Direction::forward);
  const auto distances = [&](std::optional<Term> term) {
    const Points points{parent.axes(term), complete_rows({}, space.segments(), {.after = 56})};
    return nearest_distances(parent.coordinates(term),
                             test::brute_force_nearest(points, points, parent.rule(1)));
  };
  const Path siblings{{0, 8}, {0, 3}, {0, 25}, {0, 40}};
  const double expected = false_neighbor_share(distances({}), distances(siblings[0]), 2);
  EXPECT_GT(expected, 0);
  EXPECT_EQ(FalseNeighbors().child_losses(parent, 1, siblings)[0], expected);
  EXPECT_EQ(FalseNeighbors().child_losses(parent, 1, std::span(siblings).first(1))[0], expected);
}

/// Offers two paths, each of which ends with a coordinate between two others.
class TwoPaths final : public Preselection {
 public:
  std::string name() const override { return "two paths"; }
  Proposal propose(Expansion& parent, int /*column*/) const override {
    if (parent.dimension() == 1) return {{2, 6}};
    if (parent.span() == 2) return {{1}};
    return {{parent.dimension() == 2 ? 12 : 3}};
  }
};

TEST(Objectives, OfTwoSharesOfZeroTheOneAfterFewerFalseNeighborsWins) {
  const Series series = test::stored_series("lorenz.csv", {"x"}, 1000);
  const SearchResult result =
      mcdts(series, TwoPaths(), FalseNeighbors(), {.max_lag = 16, .theiler = 16, .threshold = 0});
  EXPECT_THAT(test::delays_of(result), testing::ElementsAre(0, 6, 12, 3));
  EXPECT_EQ(result.loss, 0);
  EXPECT_EQ(result.runners_up[0].loss, 0);
  EXPECT_EQ(result.runners_up[0].embedding.size(), 3);
}

TEST(Objectives, NoFalseNeighborsIsTheBestLossAndEndsThePath) {
  std::vector<double> ramp(400);
  for (int row = 0; row < 400; ++row) ramp[row] = std::pow(row + 100, 1.1);
  const SearchResult result =
      greedy(Series({{"x", ramp}}), EveryDelay(), FalseNeighbors(), {.max_lag = 5, .theiler = 1});
  EXPECT_EQ(result.loss, 0);
  EXPECT_EQ(result.embedding.size(), 2);
  EXPECT_EQ(result.stop_reason, StopReason::threshold_reached);
}

TEST(Objectives, PredictionUsesAnyHorizonAndNumberOfNeighbors) {
  Random random(3);
  const Series series({{"x", test::random_values(random, 300, 0, 0.03)},
                       {"y", test::random_values(random, 300, 0, 0.03)}},
                      {{0, 120}, {120, 300}});
  const Signal x = standardize(series.columns()[0]);
  const Signal y = standardize(series.columns()[1]);
  const Axis future{y.values, 7};
  Points points{{{x.values, 0}, {y.values, -4}, future}};
  points.rows = complete_rows(points.axes, series.segments());
  points.axes.pop_back();
  const Neighbors neighbors = test::brute_force_nearest(points, points, {5, 3, series.segments()});
  double squares = 0;
  for (int query = 0; query < neighbors.size(); ++query) {
    double error = -future[neighbors.queries[query]];
    for (const Row row : neighbors.of(query)) error += future[row] / 5;
    squares += error * error;
  }
  const PredictionError objective({.target = "y", .horizon = 7, .neighbors = 5});
  EXPECT_NEAR(score(series, {{"x", 0}, {"y", 4}}, objective, {.theiler = 3}).loss,
              std::sqrt(squares / neighbors.size()), 1e-12);
}

TEST(Objectives, ALocalPlaneForecastsALinearSystemExactly) {
  std::vector<double> wave(500);
  for (int row = 0; row < 500; ++row) wave[row] = std::exp(-0.002 * row) * std::sin(0.77 * row);
  const auto loss = [&](bool linear) {
    return score(Series({{"x", wave}}), {{"x", 0}, {"x", 1}}, PredictionError({.linear = linear}))
        .loss;
  };
  EXPECT_LT(loss(true), 1e-6);
  EXPECT_GT(loss(false), 1e-2);
}

TEST(Objectives, CrossMapNeverUsesItsTarget) {
  const Series series = test::stored_series("logistic_pair.csv", {"x", "y"}, 500);
  const CrossMapSkill objective({"x"});
  EXPECT_THAT(greedy(series, EveryDelay(), objective, {.max_lag = 5}).embedding,
              testing::Each(testing::Field(&Coordinate::column, "y")));
  EXPECT_THROW(score(series, {{"y", 0}, {"x", 1}}, objective), InputError);
}

}  // namespace
}  // namespace takens
