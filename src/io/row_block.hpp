#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/layout.hpp"

namespace takens {

/// How the cells of a column are stored. Text is left for `to_series` to make sense of.
enum class CellKind { number, local_date, utc_date, text };

/// The rows that begin in one stretch of a text. Its lines count from 1.
struct RowBlock {
  /// Row after row: the cells of the columns that are not text, and of those that are.
  std::vector<double> numbers;
  std::vector<std::string> text;
  std::vector<int> lines;
  /// Those with nothing but delimiters, which are not among the rows.
  std::vector<int> empty_lines;
  std::optional<int> totals_line;
  /// For each column, whether it had a cell that is not of its kind.
  std::vector<bool> misread;
  /// The row with too few or too many cells that ended the block.
  std::optional<Record> misfit;

  int line_count = 0;
  /// More than the stretch, where a quoted cell goes on past its end.
  std::size_t bytes = 0;
};

/// Reads the rows of data, any stretch of them apart from the others.
struct RowParser {
  /// Takes the kind of each column from a typical row.
  RowParser(const Dialect& dialect, const Layout& layout, const ReadOptions& options);

  /// The rows that begin in the first `length` bytes of `text`, which runs to the end of the table.
  RowBlock parse(std::string_view text, std::size_t length) const;

  std::vector<CellKind> kinds;

 private:
  std::optional<double> value_of(std::string_view cell, CellKind kind) const;
  bool is_last_and_totals(const Record& record, const Records& records,
                          std::string_view text) const;
  void add_row(const Record& record, RowBlock& block) const;

  const Dialect& dialect_;
  const Layout& layout_;
  const ReadOptions& options_;
  char mark_;
};

}  // namespace takens
