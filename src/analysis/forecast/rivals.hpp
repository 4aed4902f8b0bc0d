#pragma once

#include <vector>

#include "takens/analysis/forecast.hpp"

namespace takens {

/// The few best candidates that did nearly as well as each other, without the relays among them.
std::vector<ForecastModel> rivals_among(std::vector<ForecastCandidate> candidates);

/// At each step, the root mean square distance of `others` from `path`. 0 where they have no value.
std::vector<double> disagreement(const std::vector<double>& path, const Paths& others);

}  // namespace takens
