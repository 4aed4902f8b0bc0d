#pragma once

#include <string>

#include "takens/series/table.hpp"

namespace takens {

/// A header and one line per row. Numbers have the fewest digits that read back exactly, and
/// missing ones are NaN. Text that a spreadsheet would run as a formula gets an apostrophe in
/// front, which `read_table` takes off again.
std::string to_csv(const Table& table);

inline std::string to_csv(const Series& series) { return to_csv(to_table(series)); }

/// Writes that text as `write_file` does, without holding all of it in memory.
void write_csv(const std::string& path, const Table& table);

}  // namespace takens
