#pragma once

#include <vector>

#include "takens/core/random.hpp"

namespace takens {

/// Draws the missing values of a series with mean 0 from an autoregressive model of the others. A
/// straight line would make noise smoother and a smooth curve rougher. The first and last value
/// must be there, and holes short.
void fill_holes(std::vector<double>& values, Random& random);

}  // namespace takens
