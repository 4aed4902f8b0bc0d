#pragma once

#include <string>

#include "takens/core/settings.hpp"
#include "takens/series/series.hpp"

namespace takens {

/// What `takens generate --json` prints: the settings, and each column of `to_table(series)`.
std::string generated_json(const Series& series, const Settings& settings);

}  // namespace takens
