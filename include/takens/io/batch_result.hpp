#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <variant>
#include <vector>

#include "takens/core/settings.hpp"
#include "takens/series/table.hpp"

namespace takens {

using BatchCell = std::variant<bool, int, double, std::string>;

/// Cells by the name of their column. Those that do not apply are left out.
using BatchRow = std::map<std::string, BatchCell>;

struct BatchResult {
  /// The command that each item was given to.
  std::string analysis;
  /// As given. What was chosen for each item is in its rows.
  Settings settings;
  std::vector<std::string> columns;
  /// In the order of the items. One that failed has a row with its `error`.
  std::vector<BatchRow> rows;
  int items = 0;
  int failed = 0;
  /// The first few different ones, each after the items that it concerns. The rows have all.
  std::vector<std::string> notes;
  std::vector<std::string> errors;
};

std::string to_json(const BatchResult& result);
Table to_table(const BatchResult& result);
std::string summarize(const BatchResult& result, std::size_t most_rows = 20);

}  // namespace takens
