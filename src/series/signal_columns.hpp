#pragma once

#include <vector>

#include "series/sheet.hpp"

namespace takens {

/// Moves the `columns` that were asked for out of the sheet, or else all that have no other role.
/// Notes the rest, and missing values.
std::vector<Column> take_signals(Sheet& sheet, const ReadOptions& options);

}  // namespace takens
