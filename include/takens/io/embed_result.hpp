#pragma once

#include <string>

#include "takens/analysis/embed.hpp"
#include "takens/series/table.hpp"

namespace takens {

/// The whole result, in the format that every later release reads.
std::string to_json(const EmbedResult& result);
/// One row per coordinate.
Table to_table(const EmbedResult& result);
/// A few lines for people.
std::string summarize(const EmbedResult& result);

}  // namespace takens
