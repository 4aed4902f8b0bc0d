#include <array>
#include <cmath>
#include <functional>

#include "support/tables.hpp"
#include "takens/core/random.hpp"

namespace takens {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TableColumn made(std::string name, int rows, const std::function<double(int)>& value) {
  TableColumn column{std::move(name)};
  for (int row = 0; row < rows; ++row) column.numbers.push_back(value(row));
  return column;
}

TableColumn wave(int rows) {
  return made("x", rows, [](int row) { return std::sin(row); });
}

TEST(ToSeries, LeavesOutColumnsOnlyForWhatTheyAre) {
  Random random(1);
  double total = 0;
  const Series series = to_series({{
      made("n", 200, [](int row) { return row + 1; }),
      made("gain", 200, [](int /*row*/) { return 2; }),
      {.name = "site", .text = std::vector<std::string>(200, "north")},
      made("co2", 200, [&](int /*row*/) { return total += 1 + 0.1 * random.normal(); }),
      made("growth", 200, [](int row) { return std::exp(row / 2000.0); }),
      made("phase", 200, [](int row) { return row % 50; }),
      made("T", 200, [](int row) { return 80 * std::exp(-row / 50.0); }),
      made("index", 200, [](int row) { return std::cos(row); }),
  }});
  EXPECT_THAT(column_names(series), ElementsAre("co2", "growth", "phase", "T", "index"));
  EXPECT_THAT(series.notes(), has_note(R"("n" (a counter), "gain" (constant), "site" (text))"));
  EXPECT_FALSE(series.time().known());
}

TEST(ToSeries, AFirstColumnThatRisesIsNotTakenForTime) {
  EXPECT_EQ(to_series({{made("", 100, [](int row) { return std::sqrt(row + 50); }),
                        made("", 100, [](int row) { return std::sin(row); })}})
                .columns()
                .size(),
            2);
  EXPECT_EQ(to_series({{made("", 100, [](int row) { return row; })}}).rows(), 100);
}

TEST(ToSeries, ColumnsAndRowsOnRequest) {
  const std::string_view text = "time,Flow,gain,site\n0,3,2,a\n1,1,2,b\n2,4,2,c\n3,1,2,d\n";
  const Series series = series_from(text, {.columns = {"3", "FLOW"}, .rows = "2:3"});
  EXPECT_THAT(column_names(series), ElementsAre("gain", "Flow"));
  EXPECT_THAT(column_at(series, 1), ElementsAre(1, 4));
  EXPECT_EQ(series.time().at(0), 1);
  EXPECT_THAT(text_refusal(text, {.columns = {"5"}}),
              HasSubstr("choose from time, Flow, gain, site"));
  EXPECT_THAT(text_refusal(text, {.columns = {"site"}}), HasSubstr("holds text"));
  EXPECT_THAT(text_refusal(text, {.columns = {"2", "flow"}}), HasSubstr("twice"));
  EXPECT_THAT(text_refusal(text, {.rows = "2:9"}), HasSubstr("within 1:4"));
  EXPECT_THAT(text_refusal("x\n2\n2\n"), HasSubstr("\"x\" (constant)"));
  EXPECT_THAT(column_names(series_from("x,x,x_2\n1,5,2\n4,2,7\n")), ElementsAre("x", "x_3", "x_2"));
}

TEST(ToSeries, AYearOfMonthsInEachRowIsNotTwelveSignals) {
  EXPECT_THAT(text_refusal("Year Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec\n"
                           "2000 3 1 4 1 5 9 2 6 5 3 5 8\n2001 9 7 9 3 2 3 8 4 6 2 6 4\n"),
              HasSubstr("one row for each month"));
}

TEST(ToSeries, ReadsDatesInCommonForms) {
  const std::vector<std::array<std::string_view, 3>> cases{
      {"date,x\n2024-02-28,3\n2024-02-29,1\n2024-03-01,4\n", "2024-03-02", "3 days"},
      {"d,x\n28/02/2024,3\n29/02/2024,1\n01/03/2024,4\n", "2024-03-02", "3 days"},
      {"d,x\n2/28/24,3\n2/29/24,1\n3/1/24,4\n", "2024-03-02", "3 days"},
      {"d;x\n01.03.2024;3\n02.03.2024;1\n03.03.2024;4\n", "2024-03-04", "3 days"},
      {"d,x\n28 Feb 2024,3\n\"February 29, 2024\",1\n1-Mar-24,4\n", "2024-03-02", "3 days"},
      {"date,x\n20240228,3\n20240229,1\n20240301,4\n", "2024-03-02", "3 days"},
      {"year,doy,x\n2023,365,3\n2024,1,1\n2024,2,4\n", "2024-01-03", "3 days"},
      {"d,x\n2024-01-31,3\n2024-02-29,1\n2024-03-31,4\n", "2024-04", "3 months"},
      {"d,x\n2024-01-01,3\n2024-01-29,1\n2024-02-26,4\n", "2024-03-25", "84 days"},
      {"x,month,year\n3,11,1869\n1,12,1869\n4,1,1870\n", "1870-02", "3 months"},
      {"1749;11;3.5\n1749;12;1.5\n1750;01;4.5\n", "1750-02", "3 months"},
      {"d,x\n2023Q3,3\n2023Q4,1\n2024Q1,4\n", "2024-04", "9 months"},
      {"d,x\n1999-07-01,3\n2000-07-01,1\n2001-07-01,4\n", "2002", "3 years"},
      {"year,x\n1929,3\n1930,1\n1931,4\n", "1932", "3 years"},
      {"d,t,x\n2024-01-31,11:30 PM,3\n2024-02-01,12:00 AM,1\n2024-02-01,12:30 AM,4\n",
       "2024-02-01T01:00:00", "90 min"},
      {"d,x\n2024-03-31T01:00+01:00,3\n2024-03-31T03:00+02:00,1\n2024-03-31T02:00Z,4\n",
       "2024-03-31T03:00:00Z", "3 h"},
      {"clock,x\n23:59:59.5,3\n00:00:00,1\n00:00:00.5,4\n", "86401", "1.5 s"},
      {"TimeSec,x\n0,3\n0.5,1\n1,4\n", "1.5", "1.5 s"},
      {"elapsed,x\n0:00,3\n18:00,1\n36:00,4\n", "194400", "194400 s"},
      {"age_ma,x\n0.02,3\n0.015,1\n0.01,4\n", "0.005", "15 ka"},
  };
  for (const auto& [text, next, three_rows] : cases) {
    SCOPED_TRACE(text);
    const Series series = series_from(text);
    EXPECT_EQ(series.columns().size(), 1);
    EXPECT_THAT(segment_sizes(series), ElementsAre(3));
    EXPECT_EQ(series.time().text_at(3), next);
    EXPECT_EQ(series.time().duration(3), three_rows);
  }
}

TEST(ToSeries, AmbiguousDatesNeedTheirOrder) {
  const std::string_view text = "d,x\n01/01/2024,3\n01/02/2024,1\n01/03/2024,4\n";
  EXPECT_THAT(text_refusal(text), HasSubstr("line 3, column \"d\": \"01/02/2024\" could be"));
  EXPECT_EQ(series_from(text, {.date_order = "dmy"}).time().duration(2), "2 months");
  EXPECT_EQ(series_from(text, {.date_order = "mdy"}).time().duration(2), "2 days");
  EXPECT_THAT(text_refusal("d,x\n2023-02-27,3\n2023-02-28,1\n2023-02-29,4\n"), HasSubstr("line 4"));
}

TEST(ToSeries, AQuarterHasOneDigit) {
  for (const std::string cell : {"2024Q", "2024Q12"}) {
    EXPECT_THAT(text_refusal("d,x\n2023Q3,3\n2023Q4,1\n" + cell + ",4\n"),
                HasSubstr(cell + "\" is not a date"));
  }
}

TEST(ToSeries, TakesTheDatesAndRecordingsOfDataFrames) {
  TableColumn index = made("index", 20, [](int row) { return 3600 * (row % 12); });
  index.calendar = Calendar::local;
  const Series series = to_series({.columns = {index, wave(20)}, .breaks = {12}});
  EXPECT_THAT(segment_sizes(series), ElementsAre(12, 8));
  EXPECT_EQ(series.time().text_at(13), "1970-01-01T01:00:00");
}

TEST(ToSeries, PutsTheOldestRowFirst) {
  for (const std::string_view text :
       {"d,x\n2024-01-03,4\n2024-01-02,1\n2024-01-01,3\n", "t,x\n2,4\n1,1\n0,3\n",
        "age,x\n0,4\n1,1\n2,3\n", "age,x\n2,3\n1,1\n0,4\n", "age_days,x\n0,3\n1,1\n2,4\n",
        "time_kyr,x\n-2,3\n-1,1\n0,4\n"}) {
    EXPECT_THAT(column_at(series_from(text), 0), ElementsAre(3, 1, 4)) << text;
  }
  EXPECT_THAT(series_from("t,x\n2,4\n1,1\n0,3\n").notes(), has_note("reversed"));
  const Series sweep = to_series({{made("volts", 20, [](int row) { return -row; }), wave(20)}});
  EXPECT_EQ(column_at(sweep, 0), wave(20).numbers);
}

TEST(ToSeries, JitterIsEvenAndNearMultiplesAreGaps) {
  const Series series = series_from("time,x\n0,3\n1.2,1\n2,4\n3,1\n6.1,5\n7.1,9\n8.1,2\n");
  EXPECT_THAT(segment_sizes(series), ElementsAre(4, 3));
  EXPECT_EQ(series.time().step, 1);
  EXPECT_EQ(series.time().at(4), 6.1);
  EXPECT_THAT(series.notes(), has_note("1 gap, the first before line 6"));
  EXPECT_THAT(segment_sizes(series_from(",x\n0,3\n1,1\n2,4\n4,1\n5,5\n")), ElementsAre(3, 2));
}

TEST(ToSeries, RoundedTimesGiveTheTrueStep) {
  const auto rounded = [](int row) { return std::round(row / 128.0 * 1000) / 1000; };
  EXPECT_NEAR(to_series({{made("time_s", 5000, rounded), wave(5000)}}).time().step, 1 / 128.0,
              3e-7);
}

TEST(ToSeries, UnevenTimesNameTheLineAndTheWaysOut) {
  for (const std::string time : {"2", "1.9", "3.5", "4.5", "2.5"}) {
    const std::string text = "time,x\n-1,2\n0,3\n1,1\n2,4\n" + time + ",1\n";
    EXPECT_THAT(text_refusal(text), testing::AllOf(HasSubstr("line 6"), HasSubstr("`by_row`"),
                                                   HasSubstr("`resample STEP`")));
    EXPECT_THAT(column_at(series_from(text, {.by_row = true}), 0), ElementsAre(2, 3, 1, 4, 1));
  }
  EXPECT_THAT(text_refusal("time,x\n0,3\n,1\n2,4\n3,1\n"),
              HasSubstr("line 3: there is no valid time"));
}

TEST(ToSeries, ResamplingInterpolatesButNotOverGaps) {
  const Series series = series_from(
      "time,x\n0,0\n1.5,2\n0.5,1\n1.5,4\n2.5,5\n19.5,1\n20.5,3\n21,NA\n", {.resample = "1"});
  EXPECT_THAT(column_at(series, 0), same_values({0, 2, 4, 2, missing}));
  EXPECT_THAT(segment_sizes(series), ElementsAre(3, 2));
  EXPECT_EQ(series.time().at(3), 20);
  const std::string_view dated =
      "d,x\n2024-01-01 23:00,0\n2024-01-02 02:00,3\n2024-01-02 06:00,7\n";
  const Series hourly = series_from(dated, {.resample = "3h"});
  EXPECT_THAT(column_at(hourly, 0), ElementsAre(1, 4, 7));
  EXPECT_EQ(hourly.time().text_at(0), "2024-01-02T00:00:00");
  EXPECT_THAT(text_refusal(dated, {.resample = "3"}), HasSubstr("with a unit"));
  EXPECT_THAT(text_refusal(dated, {.resample = "1ns"}), HasSubstr("nearer"));
}

TEST(ToSeries, SplitsRecordings) {
  for (const std::string_view text :
       {"id,time,x\na,0,3\na,1,1\na,2,4\nb,0,5\nb,1,9\n",
        "id,time,x\n1,0,3\n2,0,5\n1,1,1\n2,1,9\n1,2,4\n", "id,x\n7,3\n,1\n,4\n2,5\n,9\n"}) {
    SCOPED_TRACE(text);
    const Series series = series_from(text, {.segment_by = "id"});
    EXPECT_THAT(column_names(series), ElementsAre("x"));
    EXPECT_THAT(column_at(series, 0), ElementsAre(3, 1, 4, 5, 9));
    EXPECT_THAT(segment_sizes(series), ElementsAre(3, 2));
  }
  EXPECT_THAT(segment_sizes(series_from("Trial,x\n1,3\n1,1\n1,4\n2,5\n2,9\n")), ElementsAre(3, 2));
  EXPECT_THAT(text_refusal("time,x\n0,3\n1,1\n2,4\n0,5\n1,9\n"), HasSubstr("`segment_by COLUMN`"));
}

TEST(Series, RefusesInconsistentParts) {
  EXPECT_THROW(Series({{"x", {1, 2}}, {"y", {1}}}), InputError);
  EXPECT_THROW(Series({{"x", {1}}, {"x", {1}}}), InputError);
  EXPECT_THROW(Series({{"x", {HUGE_VAL}}}), InputError);
  EXPECT_THROW(Series({{"x", {1, 2, 3}}}, {{0, 1}, {2, 3}}), InputError);
  EXPECT_THROW(Series({{"x", {1, 2, 3}}}).slice({1, 4}), InputError);
}

TEST(Series, SlicesAndThinningKeepTheTimes) {
  const Series series = series_from("time,x\n0,3\n1,1\n2,4\n10,1\n11,5\n12,9\n");
  EXPECT_EQ(series.slice({2, 6}).time().at(2), 11);
  const Series thinned = series.every(2);
  EXPECT_THAT(column_at(thinned, 0), ElementsAre(3, 4, 1, 9));
  EXPECT_THAT(time_column(thinned.time(), {1, 2, 4}).numbers, ElementsAre(2, 10, 14));
}

}  // namespace
}  // namespace takens
