#pragma once

#include <cstddef>

namespace takens {

inline constexpr std::size_t max_rows = 100'000'000;
inline constexpr std::size_t max_columns = 100'000;
inline constexpr std::size_t max_cells = 500'000'000;
inline constexpr std::size_t max_file_bytes = 4'000'000'000;

/// Throws InputError for a table past these limits. Call it before taking the memory.
void require_within_limits(double rows, double columns);

}  // namespace takens
