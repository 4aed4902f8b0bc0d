#pragma once

#include <string_view>

#include "io/dialect.hpp"
#include "takens/series/table.hpp"

namespace takens {

/// Where the data begins, and what the lines above it say.
struct Layout {
  int first_line = 1;
  /// A row may leave out the cells after these.
  std::size_t required_cells = 0;
  /// Has the columns, still without cells.
  Table table;
};

Layout find_layout(std::string_view text, const Dialect& dialect, const ReadOptions& options);

/// Takes names and a sampling rate from the comments above the data, where they have them.
void read_comments(std::string_view text, char delimiter, const ReadOptions& options,
                   Layout& layout);

/// Names the columns after the cells of a header.
void name_columns(Table& table, const Record& header, std::size_t first_column = 0);

}  // namespace takens
