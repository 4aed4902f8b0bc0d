#pragma once

#include <string_view>

namespace takens {

/// Whether text is written with an apostrophe in front: a spreadsheet would run it, or it looks
/// like such text with the apostrophe already there.
constexpr bool needs_apostrophe(std::string_view text) {
  const std::size_t first = text.find_first_not_of("' ");
  return first != std::string_view::npos && text.find_first_of("=+-@\t\r") == first;
}

}  // namespace takens
