#pragma once

#include <string>

#include "takens/analysis/forecast.hpp"
#include "takens/series/table.hpp"

namespace takens {

/// The whole result, in the format that every later release reads.
std::string to_json(const ForecastResult& result);
/// One row per step.
Table to_table(const ForecastResult& result);
/// A few lines for people.
std::string summarize(const ForecastResult& result);

}  // namespace takens
