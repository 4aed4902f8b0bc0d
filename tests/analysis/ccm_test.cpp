#include "takens/analysis/ccm.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <iterator>
#include <numbers>

#include "support/brute_force.hpp"
#include "support/reference.hpp"
#include "takens/analysis/cross_mapping.hpp"
#include "takens/core/error.hpp"
#include "takens/core/execution.hpp"
#include "takens/io/ccm_result.hpp"
#include "takens/systems/generate.hpp"

namespace takens {
namespace {

Series driven_maps(int rows, std::uint64_t seed = 1) {
  return generate("logistic", {.length = rows, .parameters = {"ry=3.7", "y_to_x=0"}, .seed = seed});
}

/// Noise in which column 1 takes up `coupling` times column 0, three rows later.
std::vector<Column> delayed_copy(int columns, double coupling, std::uint64_t seed, int rows = 600) {
  Random random(seed);
  std::vector<Column> all(columns);
  for (int column = 0; column < columns; ++column)
    all[column] = {"c" + std::to_string(column), test::random_values(random, rows)};
  for (int row = 3; row < rows; ++row) all[1].values[row] += coupling * all[0].values[row - 3];
  return all;
}

Series with_shared_season(std::vector<Column> columns) {
  for (Column& column : columns) {
    for (int row = 0; double& value : column.values)
      value += 3 * std::sin(row++ * std::numbers::pi / 6);
  }
  return Series(columns);
}

std::vector<std::string> causal_links(const CcmResult& result) {
  std::vector<std::string> words;
  for (const Link& link : result.links) {
    if (link.causal() == true) words.push_back(link.verdict_in_words());
  }
  return words;
}

TEST(Ccm, FindsTheDriverAndNotItsFollower) {
  const CcmResult result = ccm(driven_maps(1000));
  EXPECT_THAT(causal_links(result), testing::ElementsAre("x drives y"));
  const Link& link = result.links[1];
  EXPECT_LT(link.tested.lag, 0);
  EXPECT_GT(link.tested.rho, link.curves->null_high.back());
  EXPECT_EQ(link.curves->convergence.mean.size(), link.curves->null_high.size());
  EXPECT_NEAR(link.curves->convergence.mean.back(), link.tested.rho, 1e-12);
  EXPECT_GT(link.curves->delta_rho, 0.3);
  EXPECT_EQ(link.curves->delta_rho, -result.links[0].curves->delta_rho);
}

TEST(Ccm, TellsAFollowerThatCrossMapsWell) {
  const CcmResult result = ccm(Series(delayed_copy(2, 2, 1)));
  EXPECT_THAT(causal_links(result), testing::ElementsAre("c0 drives c1"));
  EXPECT_GT(result.links[0].tested.rho, 0.8);
  EXPECT_EQ(result.links[0].verdict, Verdict::follows);
}

TEST(Ccm, DoesNotDenyAWeakLinkThatActsThroughARhythm) {
  const CcmResult result = ccm(generate("logistic", {.length = 1500}));
  EXPECT_THAT(causal_links(result), testing::ElementsAre("x drives y"));
  EXPECT_TRUE(result.links[0].shares_season);
  EXPECT_EQ(result.links[0].verdict, Verdict::undetermined);
}

TEST(Ccm, ACopyHasNoDirection) {
  auto columns = driven_maps(500).columns();
  columns[1].values = columns[0].values;
  for (const Link& link : ccm(Series(columns)).links)
    EXPECT_EQ(link.verdict, Verdict::simultaneous);
}

TEST(Ccm, TwoSensorsOfOneSignalHaveNoDirectionUnlessOneLags) {
  const auto sensors = [](int delay) {
    const std::vector<double> signal = generate("henon", {.length = 1000}).columns()[0].values;
    Random random(1);
    std::vector<Column> columns{{"clean", {}}, {"noisy", {}}};
    for (int row = delay; row < 1000; ++row) {
      columns[0].values.push_back(signal[row] + 0.02 * random.normal());
      columns[1].values.push_back(-signal[row - delay] + 0.3 * random.normal());
    }
    return ccm(Series(columns));
  };
  for (const Link& link : sensors(0).links) EXPECT_EQ(link.verdict, Verdict::simultaneous);
  EXPECT_THAT(causal_links(sensors(2)), testing::ElementsAre("clean drives noisy"));
}

TEST(Ccm, NoisySensorsOfOneOscillatorSeemToLeadButDoNotDrive) {
  Random random(1);
  std::vector<Column> columns{{"position", {}}, {"speed", {}}};
  std::complex<double> state;
  for (int row = 0; row < 4000; ++row) {
    state = state * std::polar(0.97, 0.25) + std::complex{random.normal(), random.normal()};
    columns[0].values.push_back(state.real() + 3 * random.normal());
    columns[1].values.push_back(state.imag() + 3 * random.normal());
  }
  const CcmResult result = ccm(Series(columns), {.trials = 1, .curves = "none"});
  EXPECT_THAT(causal_links(result), testing::IsEmpty());
  EXPECT_THAT(result.links,
              testing::Contains(testing::Field(&Link::verdict, Verdict::slight_lead)));
}

TEST(Ccm, FindsALinkUnderADriftOrAmongGlitches) {
  auto drifting = driven_maps(1000).columns();
  auto glitchy = drifting;
  for (const int column : {0, 1}) {
    for (int row = 0; row < 1000; ++row) drifting[column].values[row] += row / 1000.0;
    for (const int row : {200, 700}) glitchy[column].values[row + 50 * column] = 999;
  }
  for (const auto& [columns, note] : {std::pair{drifting, "drifts"}, {glitchy, "2 lone values"}}) {
    const CcmResult result = ccm(Series(columns));
    EXPECT_THAT(causal_links(result), testing::ElementsAre("x drives y"));
    EXPECT_THAT(result.report.notes, testing::Contains(testing::HasSubstr(note)).Times(2));
  }
}

TEST(Ccm, DifferencesKeepNoTraceOfAGlitch) {
  auto glitchy = driven_maps(1000).columns();
  auto holed = glitchy;
  glitchy[0].values[700] = 100;
  holed[0].values[700] = missing;
  const CcmOptions options{.curves = "none", .preparation = {.difference = true}};
  const CcmResult result = ccm(Series(glitchy), options);
  EXPECT_THAT(causal_links(result), testing::ElementsAre("x drives y"));
  EXPECT_EQ(to_table(result).columns[3].numbers,
            to_table(ccm(Series(holed), options)).columns[3].numbers);

  const CrossMappingOptions one{.embedding = "y:0,y:1",
                                .target = "x",
                                .curves = {"none"},
                                .preparation = {.difference = true}};
  const CrossMappingResult mapped = cross_map(Series(glitchy), one);
  EXPECT_EQ(mapped.reading.rho, cross_map(Series(holed), one).reading.rho);
  EXPECT_THAT(mapped.report.notes, testing::ElementsAre(testing::HasSubstr("1 lone value")));
}

Series with_shared_step(std::vector<Column> columns) {
  for (Column& column : columns) {
    for (double& value : std::span(column.values).subspan(600)) value += 4;
  }
  return Series(columns);
}

TEST(Ccm, ASharedStepIsNoLinkAndHidesNone) {
  const CcmOptions options{.search = "shared", .curves = "none"};
  int significant = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    const CcmResult result = ccm(with_shared_step(delayed_copy(2, 0, seed, 1000)), options);
    EXPECT_THAT(result.report.notes, testing::Contains(testing::HasSubstr("steps")).Times(2));
    for (const Link& link : result.links) significant += link.p_value <= 0.05 ? 1 : 0;
  }
  // Of 40 links, chance gives more in one run of 300.
  EXPECT_LE(significant, 6);
  EXPECT_THAT(causal_links(ccm(with_shared_step(driven_maps(1000).columns()), options)),
              testing::ElementsAre("x drives y"));
}

TEST(Ccm, TheSlopeOfAFewSlowWavesIsNoDrift) {
  std::vector<std::string> notes;
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const Series waves = generate("lorenz", {.length = 500, .seed = seed}).select({"x", "y"});
    std::ranges::copy(ccm(waves, {.search = "shared", .curves = "none"}).report.notes,
                      std::back_inserter(notes));
  }
  EXPECT_THAT(notes, testing::Each(testing::Not(testing::HasSubstr("drifts"))));
  // A run that changes lobes just once does step.
  EXPECT_THAT(notes, testing::Contains(testing::HasSubstr("steps")).Times(testing::Le(2)));
}

TEST(Ccm, ASlowColumnDoesNotHideTheLagBetweenFastOnes) {
  auto columns = driven_maps(2000).columns();
  Random random(1);
  std::vector<double> slow = test::random_values(random, 2000);
  for (int row = 1; row < 2000; ++row) slow[row] += 0.995 * slow[row - 1];
  columns.push_back({"slow", slow});
  const CcmResult result = ccm(Series(columns), {.search = "shared", .curves = "none"});
  EXPECT_GT(std::get<int>(result.report.settings.at("max_lag")), 120);
  EXPECT_THAT(causal_links(result), testing::ElementsAre("x drives y"));
  EXPECT_EQ(result.links[2].tested.lag, -1);
}

TEST(Ccm, CurvesChangeNoVerdict) {
  for (const int columns : {2, 7}) {
    const Series series(delayed_copy(columns, 0.7, 1, 300));
    const CcmResult with = ccm(series, {.curves = "all"});
    const CcmResult without = ccm(series, {.curves = "none"});
    for (std::size_t index = 0; index < with.links.size(); ++index) {
      const Link& link = without.links[index];
      EXPECT_TRUE(with.links[index].curves && !link.curves);
      EXPECT_EQ(with.links[index].verdict, link.verdict);
      EXPECT_EQ(with.links[index].p_value, link.p_value);
    }
  }
}

TEST(Ccm, APeriodCountsRowsBeforeThinning) {
  const Series series = with_shared_season(delayed_copy(2, 0, 1, 1200));
  const Link given = ccm(series, {.period = 12, .preparation = {.every = 2}}).links[0];
  EXPECT_EQ(given.period, 12);
  EXPECT_EQ(given.tested.rho, ccm(series.every(2), {.period = 6}).links[0].tested.rho);
  EXPECT_EQ(ccm(series, {.preparation = {.every = 2}}).links[0].period, 12);
}

TEST(Ccm, ConvergenceOfAWeakLinkDoesNotHangOnTheSeed) {
  const Series series(delayed_copy(2, 0.5, 1, 1000));
  for (std::uint64_t seed = 0; seed < 10; ++seed) {
    const CcmOptions options{.effects = {"c1"}, .search = "shared", .seed = seed};
    EXPECT_EQ(ccm(series, options).links[0].converges, true);
  }
}

TEST(Ccm, SeesThroughASharedSeason) {
  int significant = 0;
  for (int seed = 0; seed < 20; ++seed) {
    for (const Link& link :
         ccm(with_shared_season(delayed_copy(2, 0, seed)), {.trials = 1}).links) {
      EXPECT_EQ(link.null, "seasonal");
      EXPECT_NEAR(link.period.value(), 12, 0.05);
      significant += link.p_value <= 0.05 ? 1 : 0;
    }
  }
  EXPECT_LE(significant, 6);
  EXPECT_THAT(causal_links(ccm(with_shared_season(delayed_copy(2, 2, 1)))),
              testing::ElementsAre("c0 drives c1"));
}

TEST(Ccm, ACauseThatOnlyRepeatsIsNotTested) {
  auto columns = delayed_copy(2, 0, 1);
  std::ranges::fill(columns[0].values, 0);
  const CcmResult result = ccm(with_shared_season(columns));
  EXPECT_EQ(result.links[1].verdict, Verdict::untested);
  EXPECT_THAT(result.report.notes, testing::Contains(testing::HasSubstr("only repeats")));
}

TEST(Ccm, ChoosesWithoutReadingTheTestHalf) {
  auto columns = driven_maps(600).columns();
  const CcmOptions options{.max_lag = 8, .theiler = 2, .null = "shift"};
  const CcmResult before = ccm(Series(columns), options);
  std::reverse(columns[0].values.begin() + 300, columns[0].values.end());
  const CcmResult after = ccm(Series(columns), options);
  for (const int index : {0, 1}) {
    EXPECT_EQ(before.links[index].tested.embedding, after.links[index].tested.embedding);
    EXPECT_EQ(before.links[index].tested.lag, after.links[index].tested.lag);
  }
  EXPECT_THAT(causal_links(after), testing::IsEmpty());
}

TEST(Ccm, FindsOneLinkAmongManyAndCanBeSplit) {
  const Series series(delayed_copy(34, 1.5, 2, 400));
  CcmResult whole = ccm(series);
  EXPECT_EQ(whole.links.size(), 34 * 33);
  EXPECT_THAT(causal_links(whole), testing::ElementsAre("c0 drives c1"));

  CcmOptions first{.effects = {"c0"}};
  CcmOptions rest;
  for (int column = 1; column < 34; ++column) rest.effects.push_back("c" + std::to_string(column));
  CcmResult joined{whole.report, test_links(series, first).links};
  for (const Link& link : test_links(series, rest).links) joined.links.push_back(link);
  judge_links(joined.links, 0.05);
  EXPECT_EQ(to_json(joined), to_json(whole));
}

TEST(Ccm, GivesTheSameBitsOnAnyNumberOfThreads) {
  std::string alone;
  execute({.threads = 1},
          [&] { alone = to_json(ccm(driven_maps(500), {.null = "iaaft", .surrogates = 19})); });
  EXPECT_EQ(alone, to_json(ccm(driven_maps(500), {.null = "iaaft", .surrogates = 19})));
}

TEST(Ccm, WorksWithHolesSegmentsAndRounding) {
  auto columns = driven_maps(1500).columns();
  Random random(3);
  for (Column& column : columns) {
    for (double& value : column.values)
      value = random.uniform() < 0.05 ? missing : std::round(200 * value);
  }
  std::vector<RowRange> segments;
  for (Row begin = 0; begin < 1500; begin += 150) segments.push_back({begin, begin + 150});
  EXPECT_THAT(causal_links(ccm(Series(columns, segments))), testing::ElementsAre("x drives y"));

  std::fill(columns[0].values.begin() + 750, columns[0].values.end(), missing);
  for (const Link& link : ccm(Series(columns)).links) EXPECT_EQ(link.verdict, Verdict::untested);
}

TEST(Ccm, UsesAGivenEmbeddingAndLag) {
  const Series pair = test::stored_series("logistic_pair.csv", {"x", "y"}, 3000);
  const CcmResult result = ccm(pair, {.embedding = "x:0,x:1,y:0,y:1", .lag = 0, .theiler = 0});
  const test::Case stored = test::stored_cases("edm/cross_map")[0];
  EXPECT_NEAR(result.links[0].curves->prefix.rho.back(), stored["y_from_x"], test::tolerance);
  EXPECT_NEAR(result.links[1].curves->prefix.rho.back(), stored["x_from_y"], test::tolerance);

  const auto joint = ccm(Series(delayed_copy(3, 2, 1)), {.embedding = "c1:0,c2:0"});
  EXPECT_THAT(causal_links(joint), testing::ElementsAre("c0 drives c1+c2"));
  EXPECT_EQ(joint.links[0].tested.lag, -3);
}

TEST(Ccm, StatesTheRowsThatItNeeds) {
  EXPECT_THAT([] { ccm(driven_maps(39)); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("need 40")));
  for (int rows = 40; rows < 70; ++rows)
    EXPECT_EQ(ccm(driven_maps(rows), {.trials = 1}).links.size(), 2);
}

TEST(Ccm, VerdictsWeighTimingAndTheReverseLink) {
  struct Evidence {
    double lead = 3;
    double rho = 0.8;
    double p_value = 1e-4;
    double reverse_p_value = 1e-4;
    bool converges = true;
  };
  const auto verdict = [](Evidence given) {
    const Reading earlier{.lag = -1, .rho = given.rho};
    std::vector<Link> links{{.cause = "a",
                             .effect = "b",
                             .earlier = earlier,
                             .later = {.lag = 1, .rho = 0.5},
                             .tested = earlier,
                             .p_value = given.p_value,
                             .converges = given.converges,
                             .lead = given.lead},
                            {.cause = "b", .effect = "a", .p_value = given.reverse_p_value}};
    judge_links(links, 0.05);
    return links[0].verdict;
  };
  EXPECT_EQ(verdict({}), Verdict::drives);
  EXPECT_EQ(verdict({.p_value = 0.03, .reverse_p_value = 0.5}), Verdict::no_evidence);
  EXPECT_EQ(verdict({.rho = 0.05, .p_value = 0.01}), Verdict::too_faint);
  EXPECT_EQ(verdict({.converges = false}), Verdict::no_convergence);
  EXPECT_EQ(verdict({.rho = 0.51}), Verdict::slight_lead);
  EXPECT_EQ(verdict({.lead = 1}), Verdict::undetermined);
  EXPECT_EQ(verdict({.lead = 1, .reverse_p_value = 0.5}), Verdict::drives);
  EXPECT_EQ(verdict({.lead = 1, .p_value = 0.01, .reverse_p_value = 0.5}), Verdict::undetermined);
  EXPECT_EQ(verdict({.lead = -3, .rho = 0.2}), Verdict::follows);
}

}  // namespace
}  // namespace takens
