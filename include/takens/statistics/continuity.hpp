#pragma once

#include <vector>

#include "takens/neighbors/nearest.hpp"
#include "takens/series/signal.hpp"

namespace takens {

/// Where a delay points: column[t + delay] or column[t - delay].
enum class Direction { forward, backward };

/// The offset of the row that `delay` reads.
constexpr int offset_of(int delay, Direction direction) {
  return direction == Direction::forward ? delay : -delay;
}

/// How many neighbours the continuity statistic looks at.
inline constexpr int continuity_neighbors = 13;

/// The continuity statistic ⟨ε*⟩ of Pecora et al. (2007) for delays 0 .. max_delay: how far points
/// that are neighbours in a state space lie apart in `signal` at that delay. It peaks where the
/// delayed signal is least a function of the state. NaN where every term reads a missing value.
///
/// `neighbors` has `continuity_neighbors` or more per query, and its rows have room for the delays.
std::vector<double> continuity(const Signal& signal, const Neighbors& neighbors, int max_delay,
                               Direction direction);

}  // namespace takens
