#pragma once

#include <optional>
#include <span>
#include <vector>

#include "takens/series/rows.hpp"

namespace takens {

/// The period, in rows, of the strongest sharp line in the spectrum of one unbroken recording, or
/// of a lower line whose overtone it is. It repeats at least twice, and is a whole number
/// where the data allows that.
std::optional<double> find_period(std::span<const double> values);

/// The part of each segment that repeats every `period` rows: its mean and up to 24
/// harmonics. It has a value at missing rows too.
std::vector<double> mean_cycle(std::span<const double> values, std::span<const RowRange> segments,
                               double period);

}  // namespace takens
