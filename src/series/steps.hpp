#pragma once

#include <cmath>
#include <span>

#include "takens/series/rows.hpp"

namespace takens {

/// Calls `visit(row, step)` with the change to each row from the one before, where both have a
/// value and are in the same range.
template <class Visit>
void for_each_step(std::span<const double> values, std::span<const RowRange> ranges, Visit visit) {
  for (const RowRange range : ranges) {
    for (Row row = range.begin + 1; row < range.end; ++row) {
      if (const double step = values[row] - values[row - 1]; !std::isnan(step)) visit(row, step);
    }
  }
}

struct StepCounts {
  double rises = 0;
  double falls = 0;
  double stays = 0;

  double moves() const { return rises + falls; }
  /// Whether at least this share of the moves, of which there are some, go the same way.
  bool one_way(double share) const {
    return moves() > 0 && std::fmax(rises, falls) >= share * moves();
  }
};

StepCounts count_steps(std::span<const double> values, std::span<const RowRange> ranges);

/// The lower median of the steps that are not zero; 1 if there are none.
double median_step(std::span<const double> values, std::span<const RowRange> ranges);

/// Whether nine steps in ten are even, and the values between the other steps stay within
/// `tolerance` steps of a straight line. A rising signal wanders off that line; a clock does not.
bool is_ramp(std::span<const double> values, std::span<const RowRange> ranges, double tolerance);

/// Whether all values that are there are whole numbers from `lowest` to `highest`.
bool whole_within(std::span<const double> values, double lowest, double highest);

/// How far a step may be from the median step, as a share of it, and be even.
inline constexpr double even_tolerance = 0.25;

}  // namespace takens
