#pragma once

#include <optional>
#include <string>
#include <vector>

#include "takens/series/table.hpp"

namespace takens {

/// A column on its way from a table to a series.
struct Field : TableColumn {
  enum class Kind { numbers, dates, times_of_day, text };

  Kind kind = Kind::numbers;
  /// False where the name is made from the position.
  bool named = true;
  /// It is among the `columns` that the user gave.
  bool asked_for = false;
  /// The error to throw if the column is used. Its unreadable cells are NaN.
  std::string problem;
  /// What it is, if not a signal, as in "a counter".
  std::string role;

  void require_sound() const;
};

/// A table on its way to a series.
struct Sheet {
  std::vector<Field> fields;
  std::vector<RowRange> recordings;
  /// The time of each row, once a clock is found.
  std::vector<double> times;
  /// Where each row stood: its line if `from_file`, and otherwise its number from 1.
  std::vector<int> places;
  bool from_file = false;
  /// How many rows `rows` left out at the start.
  Row first_row = 0;
  std::vector<std::string> notes;

  Row rows() const { return static_cast<Row>(places.size()); }
  /// As in "line 35".
  std::string place(Row row) const;
  std::string place(Row row, const Field& field) const;
  /// By name, or else by position from 1.
  Field& field(std::string_view name_or_position);
  /// Keeps these rows, in this order. The caller brings `recordings` up to date.
  void keep(const std::vector<Row>& kept);
};

/// Checks the table, names its columns and keeps the `rows` that were asked for.
Sheet make_sheet(Table table, const ReadOptions& options);

/// Turns the text of a field into numbers or dates, where that is what it holds.
void parse_cells(Field& field, const Sheet& sheet, std::optional<char> table_mark,
                 const ReadOptions& options);

/// Splits the recordings by the column `segment_by`, or by one with a name such as "trial".
void split_recordings(Sheet& sheet, const ReadOptions& options);

}  // namespace takens
