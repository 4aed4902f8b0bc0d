#pragma once

#include <span>
#include <string>
#include <vector>

#include "takens/search/options.hpp"
#include "takens/series/signal.hpp"

namespace takens {

/// Half of all rows lie in segments at least this long.
int typical_length(const Series& series);

/// Throws InputError unless the longest embedding leaves enough vectors that can be followed for
/// `max_lag` more steps. What `options` leave open counts at its least, and the range at
/// `least_lag` or more.
void require_room_for_lags(const Series& series, const SearchOptions& options, int least_lag);

/// `options` with a `max_lag` and a `theiler`, chosen from the `signals` of `series` where they
/// were left open.
SearchOptions with_lag_range(const SearchOptions& options, const Series& series,
                             std::span<const Signal> signals, int least_lag,
                             std::vector<std::string>& notes);

}  // namespace takens
