#include "takens/search/strategies.hpp"

#include <gmock/gmock.h>

#include <set>
#include <utility>

#include "support/every_target.hpp"
#include "support/reference.hpp"
#include "takens/core/execution.hpp"
#include "takens/search/objectives.hpp"
#include "takens/search/preselections.hpp"

namespace takens {
namespace {

using test::delays_of;
using test::stored_series;
using testing::ElementsAre;

TEST(Greedy, MatchesTheStoredPecuzalRuns) {
  for (const test::Case& stored : test::stored_cases("julia/pecuzal")) {
    SCOPED_TRACE(test::label(stored));
    const test::Case& output = stored["output"];
    const SearchResult result = greedy(test::series_of(stored), Continuity(), UzalCost(),
                                       {.max_lag = stored["Tw"], .theiler = stored["theiler"]});
    ASSERT_EQ(test::Case(delays_of(result)), output["delays"]);
    EXPECT_NEAR(result.loss, output["total_delta_L"], test::tolerance);
    for (std::size_t index = 0; index < result.cycles.size(); ++index) {
      const Cycle& cycle = result.cycles[index];
      EXPECT_EQ(test::Case(cycle.column), stored["columns"][output["series"][index].get<int>()]);
      for (std::size_t column = 0; column < cycle.curves.size(); ++column) {
        EXPECT_EQ(test::Case(cycle.curves[column].marks),
                  output["peak_delays_per_cycle"][index][column]);
      }
      if (index == 0) continue;
      EXPECT_NEAR(cycle.loss - result.cycles[index - 1].loss, output["delta_L"][index - 1],
                  test::tolerance);
    }
  }
}

TEST(Greedy, EmbedsLorenzAlikeOnEveryTarget) {
  const Series series = stored_series("lorenz.csv", {"x"}, 10'000);
  test::on_every_target([&] {
    const SearchResult result = greedy(series, Continuity(), UzalCost(), {.theiler = 17});
    EXPECT_THAT(delays_of(result), ElementsAre(0, 18, 9));
    EXPECT_EQ(result.embedding, (Embedding{{"x", 18}, {"x", 0}, {"x", 9}}));
    EXPECT_NEAR(result.loss, -1.2573, 5e-5);
    EXPECT_EQ(result.stop_reason, StopReason::no_improvement);
  });
}

TEST(Mcdts, ExploresTheWholeLorenzTree) {
  const SearchResult result =
      mcdts(stored_series("lorenz.csv", {"x"}, 5000), Continuity(), UzalCost(), {.theiler = 17});
  EXPECT_THAT(delays_of(result), ElementsAre(0, 89, 51, 70, 13));
  EXPECT_NEAR(result.loss, -1.16516, 5e-6);
  EXPECT_EQ(result.stop_reason, StopReason::tree_explored);
  EXPECT_EQ(result.nodes, 26);
  EXPECT_EQ(result.candidates, 51);
}

class SmallSearch : public testing::Test {
 protected:
  SearchResult run(decltype(mcdts) strategy) const {
    return strategy(series, Continuity(), UzalCost(), options);
  }

  Series series = stored_series("lorenz96.csv", {"x2", "x4", "x7"}, 700);
  SearchOptions options{.max_lag = 20, .theiler = 7, .trials = 4};
};

TEST_F(SmallSearch, McdtsStartsAsGreedyAndNeverGetsWorse) {
  const SearchResult first = run(greedy);
  for (options.seed = 0; options.seed < 6; ++options.seed) {
    options.trials = 1;
    EXPECT_EQ(run(mcdts).embedding, first.embedding);
    options.trials = 5;
    EXPECT_LE(run(mcdts).loss, first.loss);
  }
}

TEST_F(SmallSearch, GivesTheSameBitsOnAnyNumberOfThreads) {
  SearchResult serial;
  execute({.threads = 1}, [&] { serial = run(mcdts); });
  const SearchResult parallel = run(mcdts);
  EXPECT_EQ(parallel.embedding, serial.embedding);
  EXPECT_EQ(parallel.loss, serial.loss);
  EXPECT_EQ(parallel.candidates, serial.candidates);
  EXPECT_EQ(parallel.cycles[1].curves[0].values, serial.cycles[1].curves[0].values);
}

TEST_F(SmallSearch, AnInterruptedSearchKeepsItsBest) {
  const SearchResult first = run(greedy);
  options.trials = 1'000'000;
  int done = 0;
  SearchResult result;
  execute({.should_stop = [&] { return done >= 1; },
           .on_progress = [&](const Progress& progress) { done = progress.done; }},
          [&] { result = run(mcdts); });
  EXPECT_EQ(result.stop_reason, StopReason::interrupted);
  EXPECT_LE(result.loss, first.loss);
}

TEST_F(SmallSearch, SaysWhichLimitEndedIt) {
  options.max_dimension = 2;
  EXPECT_EQ(run(greedy).stop_reason, StopReason::max_dimension);
  EXPECT_EQ(run(mcdts).embedding.size(), 2);
  options.threshold = -0.01;
  EXPECT_EQ(run(greedy).stop_reason, StopReason::threshold_reached);
  options.work_budget = 1e-9;
  EXPECT_EQ(run(mcdts).stop_reason, StopReason::work_budget);
  EXPECT_EQ(run(mcdts).nodes, 1);
  options.time_limit = 1e-12;
  EXPECT_EQ(run(mcdts).stop_reason, StopReason::time_limit);
}

TEST_F(SmallSearch, RunnersUpAreDistinctAndInOrder) {
  const SearchResult result = run(beam);
  std::set<std::set<Coordinate>> seen{{result.embedding.begin(), result.embedding.end()}};
  double previous = result.loss;
  ASSERT_EQ(result.runners_up.size(), 5);
  for (const auto& [embedding, loss] : result.runners_up) {
    EXPECT_TRUE(seen.emplace(embedding.begin(), embedding.end()).second);
    EXPECT_GE(loss, std::exchange(previous, loss));
  }
}

}  // namespace
}  // namespace takens
