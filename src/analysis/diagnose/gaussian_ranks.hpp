#pragma once

#include <span>
#include <vector>

namespace takens {

/// Each value replaced by the Gaussian quantile of its rank. Equal values stay equal.
std::vector<double> gaussian_ranks(std::span<const double> values);

}  // namespace takens
