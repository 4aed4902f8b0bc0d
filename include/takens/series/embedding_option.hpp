#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "takens/series/embedding.hpp"

namespace takens {

/// The value of the option `embedding` that takes the columns, as they are, for the state.
inline constexpr std::string_view no_embedding = "none";

/// What the option `embedding` means for `series`.
Embedding given_embedding(std::string_view text, const Series& series);

/// The coordinates that the option spells out, and so can be known before the data are read.
Embedding named_coordinates(const std::optional<std::string>& text);

}  // namespace takens
