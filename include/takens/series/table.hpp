#pragma once

#include <optional>
#include <string>
#include <vector>

#include "takens/series/read_options.hpp"
#include "takens/series/series.hpp"

namespace takens {

/// A column as a file or a DataFrame has it: either `numbers` or `text` holds its cells.
struct TableColumn {
  /// Where it is empty, the column is called column1, column2, ... after its position.
  std::string name;
  std::vector<double> numbers;
  /// Labels, or dates and numbers that are yet to be parsed.
  std::vector<std::string> text;
  /// With a calendar, `numbers` are dates, as seconds from the start of 1970.
  Calendar calendar = Calendar::none;
  std::string unit;

  std::size_t size() const { return numbers.size() + text.size(); }
};

/// Rows and columns, before anything is known of what they mean. The index of a DataFrame is one
/// more column, called "index" if it has no name.
struct Table {
  std::vector<TableColumn> columns;
  /// The row at which each recording after the first begins, in rising order.
  std::vector<Row> breaks;
  /// The line of the file that each row came from, for messages. May be empty.
  std::vector<int> lines;
  /// Rows per second, where the source states it. A time column goes before it.
  std::optional<double> sampling_rate;
  /// The decimal mark that the source is known to use, for text such as 1,234.
  std::optional<char> decimal_mark;
  /// What the reader has done so far. They begin the notes of the series.
  std::vector<std::string> notes;

  Row rows() const { return columns.empty() ? 0 : static_cast<Row>(columns.front().size()); }
};

/// Tells clocks, gaps, recordings and the order of rows from signals, and notes what it did.
/// Throws InputError where the table could mean two things, or its times are uneven.
Series to_series(Table table, const ReadOptions& options = {});

/// The columns of `series`, after its times if they are known, and a column "segment" if it has
/// several.
Table to_table(const Series& series);

/// The times of `rows`, which may lie past the end of the series: numbers, or dates as text.
TableColumn time_column(const TimeAxis& time, const std::vector<Row>& rows);

}  // namespace takens
