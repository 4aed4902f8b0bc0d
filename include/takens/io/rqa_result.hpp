#pragma once

#include <string>

#include "takens/analysis/rqa.hpp"
#include "takens/series/table.hpp"

namespace takens {

std::string to_json(const RqaResult& result);
/// A column per measure. One row per window, or one for the whole plot where there are none.
Table to_table(const RqaResult& result);
std::string summarize(const RqaResult& result);

}  // namespace takens
