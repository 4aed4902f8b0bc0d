#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "io/records.hpp"
#include "takens/series/read_options.hpp"

namespace takens {

/// How the cells of a text are written, as its first rows show.
struct Dialect {
  char delimiter = no_delimiter;
  std::optional<char> decimal_mark;
  /// The first records.
  std::vector<Record> sample;
};

Dialect find_dialect(std::string_view text, const ReadOptions& options);

/// Whether a cell is a number, a date or a time.
bool is_value(std::string_view cell);

/// The records of a sample that are surely data: the later half of those with a value, and of
/// these the ones with the most common number of cells.
std::vector<const Record*> typical_rows(std::span<const Record> sample);

}  // namespace takens
