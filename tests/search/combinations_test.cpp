// What holds for every preselection, objective and strategy.

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>

#include "support/reference.hpp"
#include "takens/search/objectives.hpp"
#include "takens/search/preselections.hpp"
#include "takens/search/score.hpp"
#include "takens/search/skill_objective.hpp"
#include "takens/search/spread_objective.hpp"
#include "takens/search/strategies.hpp"

namespace takens {
namespace {

std::vector<std::shared_ptr<Objective>> every_objective() {
  return {std::make_shared<UzalCost>(),
          std::make_shared<FalseNeighbors>(),
          std::make_shared<PredictionError>(),
          std::make_shared<PredictionDivergence>(),
          std::make_shared<CrossMapSkill>(CrossMapOptions{"x7"}),
          std::make_shared<Spread>()};
}

std::vector<std::shared_ptr<Preselection>> every_preselection() {
  return {std::make_shared<Continuity>(), std::make_shared<EveryDelay>(),
          std::make_shared<MutualInformation>(), std::make_shared<ConditionalInformation>()};
}

Series three_columns(Row rows) {
  return test::stored_series("lorenz96.csv", {"x2", "x4", "x7"}, rows);
}

/// The lowest loss at or below a node, with every child scored alone and nothing remembered.
double enumerated_optimum(const SearchSpace& space, const Objective& objective, const Path& path,
                          double loss, int max_dimension) {
  if (std::ssize(path) == max_dimension ||
      loss <= objective.default_threshold().value_or(-HUGE_VAL)) {
    return loss;
  }
  Expansion node(space, path, objective.direction());
  double best = loss;
  for (int column = 0; column < space.columns(); ++column) {
    for (int delay = 0; delay <= space.max_lag() && objective.allows(space, column); ++delay) {
      Path child = path;
      child.push_back({column, delay});
      if (std::ranges::count(path, child.back()) > 0) continue;
      const double own = objective.child_losses(node, loss, {&child.back(), 1})[0];
      if (own < objective.loss_to_beat(loss))
        best = std::min(best, enumerated_optimum(space, objective, child, own, max_dimension));
    }
  }
  return best;
}

TEST(Combinations, McdtsFindsTheOptimumOfASmallTreeWhereGreedyMayNot) {
  const Series series = three_columns(200);
  const SearchOptions options{.max_lag = 3, .theiler = 5, .max_dimension = 3, .trials = 100'000};
  int greedy_misses = 0;
  for (const auto& objective : every_objective()) {
    SCOPED_TRACE(objective->name());
    const SearchSpace space(series, options, objective->needs());
    double optimum = HUGE_VAL;
    for (int column = 0; column < space.columns(); ++column) {
      if (!objective->starts_from(space, column)) continue;
      Expansion root(space, {{column, 0}}, objective->direction());
      optimum =
          std::min(optimum, enumerated_optimum(space, *objective, root.path(),
                                               objective->root_loss(root), options.max_dimension));
    }
    const SearchResult found = mcdts(series, EveryDelay(), *objective, options);
    EXPECT_NEAR(found.loss, optimum, 1e-12);
    EXPECT_EQ(found.stop_reason, StopReason::tree_explored);
    greedy_misses +=
        greedy(series, EveryDelay(), *objective, options).loss > optimum + 1e-9 ? 1 : 0;

    SearchOptions wide = options;
    wide.width = 100'000;
    if (objective->depends_on_path()) continue;
    EXPECT_NEAR(beam(series, EveryDelay(), *objective, wide).loss, optimum, 1e-12);
  }
  EXPECT_GT(greedy_misses, 0);
}

TEST(Combinations, SkillTakesNoCoordinateThatGainsTooLittle) {
  const Series series = test::stored_series("henon_noisy.csv", {"x"}, 1000);
  const SearchResult found =
      mcdts(series, EveryDelay(), HeldOutSkill(), {.max_lag = 20, .trials = 5});
  ASSERT_GT(found.tree.size(), 5);
  for (const TreeNode& node : found.tree) {
    if (node.parent < 0) continue;
    EXPECT_GT(std::atanh(-node.loss), std::atanh(-found.tree[node.parent].loss) + 0.01);
  }
}

TEST(Combinations, EachReturnsAnEmbeddingThatScoresItsLossOnRoundedData) {
  std::vector<Column> columns = three_columns(200).columns();
  for (Column& column : columns) {
    for (double& value : column.values) value = std::round(2 * value);
  }
  const Series series(columns);
  const SearchOptions options{.max_lag = 12, .max_dimension = 3, .trials = 2, .width = 2};
  for (const auto& objective : every_objective()) {
    for (const auto& preselection : every_preselection()) {
      for (const auto strategy : {greedy, beam, mcdts}) {
        SCOPED_TRACE(objective->name() + " " + preselection->name());
        const SearchResult found = strategy(series, *preselection, *objective, options);
        EXPECT_GT(found.candidates, 0);
        EXPECT_NEAR(score(series, found.embedding, *objective, options).loss, found.loss, 1e-12);
      }
    }
  }
}

TEST(Combinations, TheFirstTrialIsGreedyAlsoForPositiveLosses) {
  const Series series = three_columns(400);
  for (const auto& objective : every_objective()) {
    SearchOptions options{.max_lag = 15, .trials = 1};
    for (options.seed = 0; options.seed < 3; ++options.seed) {
      EXPECT_EQ(mcdts(series, Continuity(), *objective, options).embedding,
                greedy(series, Continuity(), *objective, options).embedding);
    }
  }
}

/// Scores a set by a fixed hash, and remembers what it was asked.
class RecordingObjective final : public Objective {
 public:
  std::string name() const override { return "recording"; }
  double root_loss(Expansion& root) const override { return record(root.path()); }
  std::vector<double> child_losses(Expansion& parent, double /*parent_loss*/,
                                   std::span<const Term> candidates) const override {
    std::vector<double> losses;
    for (const Term term : candidates) {
      Path child = parent.path();
      child.push_back(term);
      losses.push_back(record(child));
    }
    return losses;
  }

  mutable std::multimap<Path, double> asked;

 private:
  double record(Path path) const {
    std::ranges::sort(path);
    double phase = 0;
    for (const auto [column, delay] : path) phase = 3 * phase + 17 * column + delay + 1;
    return asked.emplace(path, 5 + std::sin(phase) - 0.3 * std::ssize(path))->second;
  }
};

TEST(Combinations, EveryColumnIsARootNoSetIsScoredTwiceAndTheBestScoredWins) {
  const RecordingObjective objective;
  const SearchResult found = mcdts(three_columns(100), EveryDelay(), objective,
                                   {.max_lag = 4, .max_dimension = 5, .trials = 60});
  for (int column = 0; column < 3; ++column) EXPECT_TRUE(objective.asked.contains({{column, 0}}));
  double lowest = HUGE_VAL;
  for (const auto& [path, loss] : objective.asked) {
    EXPECT_EQ(objective.asked.count(path), 1);
    lowest = std::min(lowest, loss);
  }
  EXPECT_EQ(found.loss, lowest);
}

TEST(Combinations, TheMedianLossIsAtLeastAsGoodAsTheStoredOne) {
  for (const test::Case& stored : test::stored_cases("julia/mcdts")) {
    const Series series = test::series_of(stored);
    SearchOptions options{.max_lag = stored["delay_range"][1],
                          .theiler = stored["theiler"],
                          .trials = stored["trials"]};
    std::vector<double> ours;
    for (options.seed = 1; options.seed <= 5; ++options.seed) {
      ours.push_back((stored["method"] == "C-L"
                          ? mcdts(series, Continuity(), UzalCost(), options)
                          : mcdts(series, EveryDelay(), PredictionError(), options))
                         .loss);
    }
    std::vector<double> theirs;
    for (const test::Case& run : stored["output"]["runs"]) theirs.push_back(run["loss"]);
    std::ranges::sort(ours);
    std::ranges::sort(theirs);
    EXPECT_LE(ours[2], theirs[1] + test::tolerance) << test::label(stored);
  }
}

}  // namespace
}  // namespace takens
