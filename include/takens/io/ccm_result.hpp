#pragma once

#include <string>

#include "takens/analysis/ccm.hpp"
#include "takens/analysis/cross_mapping.hpp"
#include "takens/series/table.hpp"

namespace takens {

std::string to_json(const CcmResult& result);
/// One row per link.
Table to_table(const CcmResult& result);
std::string summarize(const CcmResult& result);

std::string to_json(const CrossMappingResult& result);
std::string summarize(const CrossMappingResult& result);

}  // namespace takens
