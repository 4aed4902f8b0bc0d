#pragma once

#include <span>

#include "takens/series/signal.hpp"

namespace takens {

/// The standard deviation of the observation noise on a deterministic signal, from how well a local
/// plane tells each value from those before and after it. 0 where the rows are too few to say.
double noise_level(const Signal& signal, std::span<const RowRange> segments);

}  // namespace takens
