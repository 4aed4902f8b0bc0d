#pragma once

#include <string>

#include "io/results/document.hpp"
#include "takens/search/holdout.hpp"

namespace takens {

/// The fields "test" and "baseline".
Json holdout_json(const HoldoutTest& test);

/// The lines "Horizon", "Test" and "Baseline" of a summary.
std::string holdout_lines(const HoldoutTest& test, const TimeAxis& time);

/// With five decimals, or "-" where there is none.
std::string score_text(double score);

}  // namespace takens
