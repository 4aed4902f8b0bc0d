#pragma once

#include <string>

#include "takens/analysis/diagnose.hpp"
#include "takens/series/table.hpp"

namespace takens {

/// The whole result, in the format that every later release reads.
std::string to_json(const DiagnoseResult& result);
/// One row, with the p-value and the estimates.
Table to_table(const DiagnoseResult& result);
/// A few lines for people.
std::string summarize(const DiagnoseResult& result);

}  // namespace takens
