#include <functional>

#include "support/tables.hpp"

namespace takens {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(TextTable, OrdinaryVariantsGiveTheSameSeries) {
  for (const std::string_view text : {
           "x,y\n1.5,-2\n0.25,1300\n4,7.5\n",
           "\uFEFFx,y\r\n1.5,-2\r\n0.25,1300\r\n4,7.5",
           "x,y\r1.5,-2\r0.25,1300\r4,7.5\r",
           "x;y\n1,5;-2\n0,25;1300\n4;7,5\n",
           "x;y\n1,5;-2\n0,25;1.300,0\n4;7,5\n",
           "x\ty\n1.5\t-2\n0.25\t1300\n4\t7.5\n",
           "x|y\n1.5|-2\n0.25|1300\n4|7.5\n",
           "  x   y\n 1.5  -2 \n0.25 \t1300\n  4 7.5\n",
           "x y\n1,5 -2\n0,25 1300\n4 7,5\n",
           "x , y\n1.5, -2\n0.25,\t1300\n+4, 7.5\n",
           "\"x\",\"y\"\n\"1.5\",\"-2\"\n\"0.25\",\"1,300.0\"\n\"4\",\"7.5\"\n",
           "x,y\n\"1,5\",-2\n\"0,25\",1300\n4,\"7,5\"\n",
           "x,y,\n1.5,-2,\n0.25,1300,\n4,7.5,\n,,\n,,\n",
           "x,y\n\n1.5,-2\n  \n# pause\n0.25,1300\n,\n4,7.5\n\n",
           "x,y\n0.15D+01,−2\n2.5d-1,1.3E3\n4,7.5\n",
           "Run 7 of 2024\n\nx,y\n1.5,-2\n0.25,1300\n4,7.5\n",
           "Report,\nOperator,Kim\nGain,20\n,\nx,y\n1.5,-2\n0.25,1300\n4,7.5\n",
           "x,y\n(V),mV\n1.5,-2\n0.25,1300\n4,7.5\n",
           "Sensors,\nx,y\n-,-\n1.5,-2\n0.25,1300\n4,7.5\n",
           "# saved today\n# x y\n1.5 -2\n0.25 1300\n4 7.5\n",
           "sep=;\nx;y\n1.5;-2\n0.25;1300\n4;7.5\n",
           "```\nx,y\n1.5,-2\n0.25,1300\n4,7.5\n```\n",
           "site,x,y\nA,1.5,-2\n\"B,\n\"\"b\"\"\",0.25,1300\n5\" pipe,4,7.5\nTotal,5.75,1305.5\n",
           ",x,y\n0,1.5,-2\n1,0.25,1300\n2,4,7.5\n",
           "\"x\" \"y\"\n\"1\" 1.5 -2\n\"2\" 0.25 1300\n\"3\" 4 7.5\n",
       }) {
    SCOPED_TRACE(text);
    ASSERT_EQ(text_refusal(text), "(no error)");
    const Series series = series_from(text);
    ASSERT_THAT(column_names(series), ElementsAre("x", "y"));
    EXPECT_THAT(column_at(series, 0), ElementsAre(1.5, 0.25, 4));
    EXPECT_THAT(column_at(series, 1), ElementsAre(-2, 1300, 7.5));
  }
}

TEST(TextTable, OneColumn) {
  for (const std::string_view text :
       {"1.5\n-2\n3.05\n", "sea level\n1.5\n-2\n3.05\n", "1,5\n-2\n3,05\n", "x\n1,5\n-2\n3,05\n",
        "My notes\nx\n1.5\n-2\n3.05\n", "Na\n1.5\n-2\n3.05\n", "inf\n1.5\n-2\n3.05\n"}) {
    SCOPED_TRACE(text);
    const Series series = series_from(text);
    EXPECT_EQ(series.columns().size(), 1);
    EXPECT_THAT(column_at(series, 0), ElementsAre(1.5, -2, 3.05));
  }
}

TEST(TextTable, MistakesAndAmbiguitiesNameTheirPlaceAndRemedy) {
  const std::vector<std::pair<std::string_view, std::string_view>> cases{
      {"x,y\n1,2\n3,oops\n2,6\n", R"(line 3, column "y": "oops" is not a number)"},
      {"x,y\n1,oops\n3,2\n2,6\n", R"(line 2, column "y": "oops")"},
      {"x,y\r\n\r\n1,2\r\n3,5\r\n2,1.2.3\r\n", R"(line 5, column "y")"},
      {"x\noops\n3\n2\n5\n", R"(line 2: "oops" is not a number)"},
      {"x\n1\n#DIV/0!\n2\n5\n", R"(line 3, column "x")"},
      {"x,y\n1,2 V\n3,5 V\n2,1 V\n", R"(line 2, column "y": "2 V")"},
      {"x,y\n1,(2.5)\n3,(5.5)\n2,1\n", R"(line 2, column "y")"},
      {"x,y\n1,2\n3,inf\n2,6\n", "line 3, column \"y\": the value is infinite"},
      {"x,y\n1,2\n3,5\n2,1\n7\n", "line 5 has 1 cell where the table has 2"},
      {"x,y\n1,2\n3,5,8\n2,1\n7,7\n", "line 3 has 3 cells"},
      {"x,y\n1,5,2,5\n3,5,8,1\n2,1,7,7\n", "line 1 has 2 names but the rows have 4 cells"},
      {"1.5,oops\n3,2\n2,6\n", "`header 1`"},
      {"0;1\n7;2\n3;6\n4;4\n", "`header 0`"},
      {"x\n3,234.5\n2,100.5\n", "line 1 has 1 name"},
      {"1,5\n3,25\n2,75\n", "`decimal comma`"},
      {"x;y\n1.234;2\n950;5\n2.500;1\n", R"(line 2, column "x": "1.234" may have decimals)"},
      {"x\ty\n1.25\t2\n1,234\t5\n2.5\t1\n", R"(line 3, column "x": "1,234" may have decimals)"},
      {"x,y\n", "there is no number"},
      {"", "the input is empty"},
  };
  for (const auto& [text, message] : cases)
    EXPECT_THAT(text_refusal(text), HasSubstr(message)) << text;
}

TEST(TextTable, OptionsSettleAmbiguities) {
  EXPECT_THAT(column_at(series_from("1,5\n3,25\n2,75\n", {.decimal = "comma"}), 0),
              ElementsAre(1.5, 3.25, 2.75));
  EXPECT_THAT(column_at(series_from("1,5\n3,25\n2,75\n", {.decimal = "point"}), 1),
              ElementsAre(5, 25, 75));
  EXPECT_THAT(column_at(series_from("x;y\n1.234;2\n950;5\n", {.decimal = "comma"}), 0),
              ElementsAre(1234, 950));
  EXPECT_EQ(series_from("0;1\n7;2\n3;6\n4;4\n", {.header = 0}).rows(), 4);
  EXPECT_THAT(column_names(series_from("440,520\n7,2\n3,6\n", {.header = 1})),
              ElementsAre("440", "520"));
}

TEST(TextTable, AStrayWordFarDownIsFound) {
  std::string text = "x,y\n";
  for (int row = 0; row < 3000; ++row)
    text += std::to_string(row % 7) + (row == 2500 ? ",x\n" : ",2\n");
  EXPECT_THAT(text_refusal(text), HasSubstr("line 2502, column \"y\""));
  EXPECT_EQ(series_from(text, {.columns = {"x"}}).rows(), 3000);
}

/// Long enough for many blocks, whose edges fall wherever they may.
std::string long_table(int rows, const std::function<std::string(int)>& line) {
  std::string text = "site,x\n";
  for (int row = 0; row < rows; ++row) text += line(row);
  return text;
}

TEST(TextTable, LongTablesKeepTheirRowsAndLines) {
  constexpr int rows = 60'000;
  for (const std::string site : {"a", "\"a\n1,2\n3,4\""}) {
    for (const std::string ending : {"\n", "\r", "\r\n", "\n\n# pause\n"}) {
      const auto line = [&](int row) {
        std::string cells = row % 1000 == 7 ? "," : site + "," + std::to_string(row);
        return cells += ending;
      };
      const Table table = parse_text_table(long_table(rows, line) + "Total,1\n,\n");
      std::vector<double> values(rows);
      for (int row = 0; row < rows; ++row) values[row] = row % 1000 == 7 ? missing : row;
      ASSERT_THAT(table.columns[1].numbers, same_values(values));
      const int inside = site == "a" ? 0 : 2;
      const int lines = (rows - 1) * (ending.size() > 2 ? 3 : 1) + (rows - 61) * inside;
      EXPECT_EQ(table.lines.back(), 2 + lines);
      EXPECT_THAT(table.notes, has_note("skipped the totals"));
    }
  }
  const auto short_rows = [](int row) { return row < 50'000 ? "a,1.5\n" : "a\n"; };
  EXPECT_THAT(text_refusal(long_table(200'000, short_rows)), HasSubstr("line 50002 has 1 cell"));
}

TEST(TextTable, MissingValuesKeepTheirRows) {
  const Series series = series_from("x,y\nNA,1\n2,\n,\n-999,nan\n,\n3,bdl\n4,#N/A\n5,6\n",
                                    {.missing = {-999}, .missing_text = {"bdl"}});
  EXPECT_THAT(column_at(series, 0), same_values({missing, 2, missing, missing, missing, 3, 4, 5}));
  EXPECT_THAT(series.notes(), has_note("4 in \"x\", 6 in \"y\""));
  EXPECT_THAT(column_at(series_from("x\n1\n\"\"\n3\n"), 0), same_values({1, missing, 3}));
  EXPECT_THAT(series_from("x\n1\n\n3\n").notes(), has_note("from line 3; write NaN"));
}

TEST(TextTable, AUsualCodeFarFromTheOtherValuesIsMissing) {
  const std::string_view coded = "x\n1\n-999\n3\n";
  EXPECT_THAT(column_at(series_from(coded), 0), same_values({1, missing, 3}));
  EXPECT_THAT(series_from(coded).notes(), has_note("-999 in \"x\""));
  EXPECT_THAT(column_at(series_from(coded, {.missing = {missing}}), 0), ElementsAre(1, -999, 3));
  EXPECT_THAT(column_at(series_from("x\n1\n999\n700\n"), 0), ElementsAre(1, 999, 700));
  EXPECT_THAT(column_at(series_from("x\n0\n999\n0\n"), 0), ElementsAre(0, 999, 0));
  EXPECT_THAT(column_at(series_from("x\n0\n-999\n999\n"), 0), ElementsAre(0, -999, 999));
  EXPECT_THAT(column_at(series_from("x\n1\n-999\n-9999\n3\n"), 0),
              same_values({1, missing, missing, 3}));
}

TEST(TextTable, AUsualCodeThatMayBeASpikeNeedsAnAnswer) {
  const std::string_view clipped = "x\n2\n999\n5\n999\n";
  EXPECT_THAT(text_refusal(clipped), HasSubstr("line 3, column \"x\": 999 is far"));
  EXPECT_THAT(text_refusal("x\n20\n-99\n-30\n"), HasSubstr("`missing -99`"));
  EXPECT_THAT(column_at(series_from(clipped, {.missing = {999}}), 0),
              same_values({2, missing, 5, missing}));
  EXPECT_THAT(column_at(series_from(clipped, {.missing = {missing}}), 0),
              ElementsAre(2, 999, 5, 999));
}

TEST(TextTable, CodesStayWithANoteInArraysAndBesideGivenOnes) {
  for (const Series& series :
       {to_series({{{"x", {1, -999, 3}}}}), series_from("x\n1\n-999\n3\n", {.missing = {-1}})}) {
    EXPECT_THAT(column_at(series, 0), ElementsAre(1, -999, 3));
    EXPECT_THAT(series.notes(), has_note("taken as measured: -999 in \"x\""));
  }
}

TEST(TextTable, NamesStayDistinctFromPositions) {
  const std::string_view text = "0,1\n7.5,2\n3.5,6\n4.5,4\n";
  EXPECT_THAT(column_at(series_from(text, {.columns = {"1"}}), 0), ElementsAre(2, 6, 4));
  EXPECT_THAT(column_at(series_from(text, {.columns = {"0"}}), 0), ElementsAre(7.5, 3.5, 4.5));
  EXPECT_EQ(series_from("0,1\n0.5,0.9\n1,0.5\n1.5,0.1\n").rows(), 4);
}

TEST(TextTable, CommentsGiveTheRateAndUnitsRowsTheUnit) {
  const Series ecg = series_from("# Sampling Rate (Hz):= 250.00\n# Labels:= ECG\n3\n1\n4\n");
  EXPECT_THAT(column_names(ecg), ElementsAre("ECG"));
  EXPECT_EQ(ecg.time().duration(45), "0.18 s");
  EXPECT_EQ(series_from("time,x\nms,V\n0,3\n2,1\n4,4\n").time().duration(3), "6 ms");
  EXPECT_EQ(series_from("time (h) x\n0 3\n2 1\n4 4\n").time().duration(3), "6 h");
}

TEST(TextTable, RefusesTooManyColumns) {
  EXPECT_THAT(text_refusal(std::string(200'000, ',')), HasSubstr("past the limit"));
}

}  // namespace
}  // namespace takens
