#pragma once

#include <string>
#include <vector>

#include "takens/series/series.hpp"

namespace takens {

/// `without_glitches`, and also without the values that contradict the dynamics. Such a value lies
/// in ordinary surroundings, yet is far from every value that was seen in the like. It need not
/// stand out in the series, and a local model would still repeat it.
Series without_outliers(const Series& series, std::vector<std::string>& notes, Row rows);

}  // namespace takens
