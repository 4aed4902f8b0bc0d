#pragma once

#include <string>
#include <vector>

#include "takens/analysis/report.hpp"

namespace takens {

/// The names, or their number if there are many.
std::string column_list(const std::vector<std::string>& columns);

/// As in "5000 rows of x, y in 2 segments, 12 values missing".
std::string data_line(const DataSummary& data);

/// Indented lines with the cells in columns: the first aligned left, the others right.
std::string aligned(const std::vector<std::vector<std::string>>& rows);

}  // namespace takens
