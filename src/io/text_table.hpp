#pragma once

#include <cstddef>
#include <string_view>

#include "takens/series/table.hpp"

namespace takens {

/// `parse_text_table`, sharing the text out in blocks of this size. The table does not depend on
/// it.
Table parse_in_blocks(std::string_view text, const ReadOptions& options, std::size_t block_bytes);

}  // namespace takens
