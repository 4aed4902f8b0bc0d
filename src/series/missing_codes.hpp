#pragma once

#include <vector>

#include "series/sheet.hpp"

namespace takens {

/// Makes the given `codes` missing values.
void blank_codes(std::vector<double>& values, const std::vector<double>& codes);

/// Deals with usual codes for no value, such as -999, that lie far from the other values of a
/// field. In a text file without `missing`, one that cannot well be a measurement is blanked, and
/// any other is an error. Elsewhere they stay. A note says which happened.
void settle_usual_codes(const std::vector<Field*>& fields, Sheet& sheet,
                        const ReadOptions& options);

}  // namespace takens
