#pragma once

#include <optional>
#include <span>

#include "takens/series/signal.hpp"

namespace takens {

/// The number of rows, up to `longest`, after which a signal repeats to a millionth of its
/// standard deviation.
std::optional<int> exact_period(const Signal& signal, std::span<const RowRange> segments,
                                int longest);

/// Reads a signal ever so slightly later from row to row, by one row over all of it, along straight
/// lines between its values. The repeats of an exact cycle then fill in the whole curve.
void slide_phase(Signal& signal, std::span<const RowRange> segments);

}  // namespace takens
