#include "takens/analysis/rqa.hpp"

#include <cmath>

#include "support/reference.hpp"
#include "support/tables.hpp"
#include "takens/core/execution.hpp"
#include "takens/io/rqa_result.hpp"
#include "takens/systems/generate.hpp"

namespace takens {
namespace {

using testing::HasSubstr;

void expect_stored(const RqaResult& result, const test::Case& stored,
                   const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    EXPECT_NEAR(value_of(result.measures, name), stored.at(name), test::tolerance) << name;
  }
}

TEST(Rqa, MatchesRecurrenceAnalysisJl) {
  for (const test::Case& stored : test::stored_cases("julia/rqa")) {
    SCOPED_TRACE(test::label(stored));
    const RqaResult result =
        rqa(test::series_of(stored),
            {.plot = {.embedding = "none",
                      .threshold = stored["threshold"].get<double>(),
                      .theiler = std::to_string(stored["theiler"].get<int>() - 1)},
             .min_diagonal = stored["lmin"],
             .min_vertical = stored["lmin"]});
    std::vector<std::string> names;
    for (const RecurrenceMeasure& measure : result.measures) names.emplace_back(measure.name);
    expect_stored(result, stored["measures"], names);
  }
}

TEST(Rqa, MatchesThePythonPackagesUnderTheirConventions) {
  for (const test::Case& stored : test::stored_cases("edm/rqa")) {
    SCOPED_TRACE(test::label(stored));
    const Series series = test::series_of(stored);
    RqaOptions options{.plot = {.embedding = to_string(
                                    uniform_embedding("x", stored["dimension"], stored["delay"])),
                                .threshold = stored["threshold"].get<double>(),
                                .metric = stored["metric"]},
                       .transitivity = "no"};
    const RqaResult without = rqa(series, options);
    options.plot.theiler = "none";
    const RqaResult with = rqa(series, options);
    expect_stored(without, stored["pyunicorn"], {"DET", "L", "Lmax", "ENTR"});
    expect_stored(with, stored["pyunicorn"], {"RR", "LAM", "TT"});
    expect_stored(without, stored["AccRQA"], {"Lmax"});
    expect_stored(with, stored["AccRQA"], {"RR", "DET", "L", "ENTR", "LAM", "TT"});
    expect_stored(without, stored["PyRQA"], {"L", "Lmax", "ENTR"});
    expect_stored(with, stored["PyRQA"], {"RR", "LAM", "TT"});
  }
}

Series lorenz_states(Row rows) { return test::stored_series("lorenz.csv", {"x", "y", "z"}, rows); }

TEST(Rqa, TheRateIsAShareOfTheEligiblePairsAndItsThresholdRepeatsIt) {
  const Series series = lorenz_states(1011);
  const RqaResult result = rqa(series, {.plot = {.embedding = "none", .theiler = "10"}});
  EXPECT_EQ(result.pairs, 1000 * 1001);
  EXPECT_EQ(value_of(result.measures, "RR"), 0.05);
  const RqaResult again =
      rqa(series, {.plot = {.embedding = "none", .threshold = result.threshold, .theiler = "10"}});
  EXPECT_EQ(again.lines.diagonal, result.lines.diagonal);
}

TEST(Rqa, UndefinedMeasuresAreNullWithAReason) {
  const RqaResult result = rqa(lorenz_states(12), {.plot = {.embedding = "none", .threshold = 0}});
  const auto json = test::Case::parse(to_json(result));
  EXPECT_EQ(json["measures"]["RR"], 0);
  EXPECT_EQ(json["undefined"].size(), json["measures"].size() - 1);
  for (const auto& [name, reason] : json["undefined"].items()) {
    EXPECT_TRUE(json["measures"].at(name).is_null()) << name;
    EXPECT_NE(reason, "");
  }
}

TEST(Rqa, NoLineSpansAGapOrASegmentBoundary) {
  std::vector<double> values(60, 1.0);
  values[45] = missing;
  const RqaResult result = rqa(Series({{"x", values}}, {{0, 20}, {20, 60}}),
                               {.plot = {.embedding = "none", .theiler = "none"}});
  EXPECT_EQ(result.vectors, 59);
  EXPECT_EQ(value_of(result.measures, "RR"), 1);
  EXPECT_EQ(value_of(result.measures, "Lmax"), 25);
  EXPECT_DOUBLE_EQ(value_of(result.measures, "TT"), 59.0 / 3);
  EXPECT_TRUE(std::isnan(value_of(result.measures, "MRT")));
  EXPECT_TRUE(std::isnan(value_of(result.measures, "TREND")));
  EXPECT_THAT(result.report.notes, has_note("exactly at the threshold"));
}

TEST(Rqa, MissingRowsMakeNoTrend) {
  std::vector<double> values(200, 1.0);
  std::fill(values.begin() + 30, values.begin() + 150, missing);
  EXPECT_EQ(
      value_of(rqa(Series({{"x", values}}), {.plot = {.embedding = "none"}}).measures, "TREND"), 0);
}

TEST(Rqa, WindowsEqualTheAnalysisOfTheirRows) {
  const Series series = lorenz_states(1000);
  const RqaResult result = rqa(series, {.plot = {.embedding = "x:0,x:9"}, .window = 300});
  ASSERT_EQ(result.windows.size(), 5);
  for (const auto& [rows, measures] : result.windows) {
    const RqaResult alone = rqa(series.slice({rows.begin - 9, rows.end}),
                                {.plot = {.embedding = "x:0,x:9", .threshold = result.threshold}});
    for (const RecurrenceMeasure& measure : alone.measures) {
      EXPECT_THAT(value_of(measures, measure.name), testing::NanSensitiveDoubleEq(measure.value));
    }
  }
  EXPECT_EQ(to_table(result).rows(), 5);
}

TEST(Rqa, TheJointFractionIsOfTheFirstPlot) {
  const Series series = lorenz_states(600);
  const auto joint = [&](const std::string& partner, std::optional<double> threshold = {}) {
    return rqa(series,
               {.plot = {.embedding = "x:0,y:0", .joint = partner, .joint_threshold = threshold}})
        .measures;
  };
  EXPECT_EQ(value_of(joint("y:0,x:0"), "JRRF"), 1);
  EXPECT_EQ(value_of(joint("z:0", 1000), "JRRF"), 1);
  const RecurrenceMeasures partly = joint("z:0");
  EXPECT_LT(value_of(partly, "JRRF"), 0.9);
  EXPECT_NEAR(value_of(partly, "JRRF"), value_of(partly, "RR") / 0.05, 1e-4);
}

TEST(Rqa, ACrossPlotWithItselfKeepsTheMainDiagonal) {
  const Series series = lorenz_states(600);
  const RqaResult cross = rqa(series, {.plot = {.embedding = "x:0,x:9", .cross = "x:0,x:9"}});
  const RqaResult plain = rqa(series, {.plot = {.embedding = "x:0,x:9", .theiler = "none"}});
  EXPECT_EQ(cross.threshold, plain.threshold);
  EXPECT_EQ(cross.picture.counts, plain.picture.counts);
  EXPECT_EQ(value_of(cross.measures, "TREND"), value_of(plain.measures, "TREND"));
  EXPECT_TRUE(std::isnan(value_of(cross.measures, "TRANS")));
}

TEST(Rqa, ColumnsKeepTheirUnitsUnlessAsked) {
  const Series series = lorenz_states(500);
  std::vector<Column> columns = series.columns();
  for (double& value : columns[2].values) value *= 1024;
  const RqaResult raw = rqa(Series(columns), {.plot = {.embedding = "none"}});
  EXPECT_FALSE(raw.standardized);
  EXPECT_THAT(raw.report.notes, has_note("`standardize`"));
  const RqaOptions options{.plot = {.embedding = "none", .standardize = true}};
  EXPECT_TRUE(rqa(series, options).standardized);
  EXPECT_EQ(rqa(Series(columns), options).threshold, rqa(series, options).threshold);
}

TEST(Rqa, ASearchedEmbeddingIsStandardisedOnlyWithSeveralColumns) {
  // Neither of two independent systems can stand in for the other.
  const Series series({generate("lorenz", {.length = 800, .step = 0.05}).columns()[0],
                       generate("roessler", {.length = 800, .step = 0.4}).columns()[1]});
  const RqaResult several = rqa(series);
  const auto [first, last] = std::ranges::minmax(several.embedding, {}, &Coordinate::column);
  ASSERT_NE(first.column, last.column);
  EXPECT_TRUE(several.standardized);
  EXPECT_FALSE(rqa(series.select({"x"})).standardized);
}

TEST(Rqa, ThreadsDoNotChangeTheResult) {
  const auto on = [series = lorenz_states(3000)](int threads) {
    std::string json;
    execute({.threads = threads}, [&] {
      json = to_json(rqa(series, {.plot = {.embedding = "none"}, .window = 700, .pixels = 50}));
    });
    return json;
  };
  EXPECT_EQ(on(1), on(0));
}

TEST(Rqa, RefusesWhatItCannotAnswer) {
  const auto refusal = [series = lorenz_states(50)](const RqaOptions& options) {
    return refusal_of([&] { rqa(series, options); });
  };
  EXPECT_THAT(refusal({.plot = {.rate = 0.1, .threshold = 1}}), HasSubstr("give one"));
  EXPECT_THAT(refusal({.plot = {.rate = 5}}), HasSubstr("`rate`"));
  EXPECT_THAT(refusal({.plot = {.threshold = missing}}), HasSubstr("`threshold`"));
  EXPECT_THAT(refusal({.plot = {.theiler = "1.5"}}), HasSubstr("`theiler`"));
  EXPECT_THAT(refusal({.plot = {.embedding = "none", .theiler = "49"}}), HasSubstr("no pair"));
  EXPECT_THAT(refusal({.plot = {.embedding = "x:0,x:49"}}), HasSubstr("1 complete vector"));
  EXPECT_THAT(refusal({.plot = {.cross = "y:0"}}), HasSubstr("`embedding`"));
  EXPECT_THAT(refusal({.plot = {.embedding = "x:0", .cross = "y:0,y:1"}}), HasSubstr("dimensions"));
  EXPECT_THAT(refusal({.plot = {.embedding = "x:0,x:5"}, .window = 46}), HasSubstr("at most 45"));
  const Series too_long({{"x", std::vector<double>(max_recurrence_rows + 1)}});
  EXPECT_THAT(refusal_of([&] { rqa(too_long); }), HasSubstr("`every`"));
}

}  // namespace
}  // namespace takens
