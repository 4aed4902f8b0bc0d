#pragma once

#include "takens/series/embedding.hpp"
#include "takens/series/table.hpp"

namespace takens {

/// Every complete delay vector, in the series' own units. The first column holds the time of each
/// vector's newest coordinate, or its row from 1; the others are named as in "x:18".
Table delay_vectors(const Series& series, const Embedding& embedding);

}  // namespace takens
