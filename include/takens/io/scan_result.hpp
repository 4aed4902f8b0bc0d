#pragma once

#include <string>

#include "takens/analysis/scan.hpp"
#include "takens/series/table.hpp"

namespace takens {

/// The whole result, in the format that every later release reads.
std::string to_json(const ScanResult& result);
/// One row per cell of the grid.
Table to_table(const ScanResult& result);
/// A few lines for people.
std::string summarize(const ScanResult& result);

}  // namespace takens
