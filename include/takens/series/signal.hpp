#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "takens/core/random.hpp"
#include "takens/series/points.hpp"
#include "takens/series/series.hpp"

namespace takens {

/// A column made ready for measuring distances: centred, with standard deviation 1 (divisor n - 1).
/// Rounded values are put on their exact grid, so that equal differences stay equal.
struct Signal {
  /// Values this close differ only by round-off.
  static constexpr double round_off = 1e-10;

  std::string name;
  std::vector<double> values;
  /// The column is center + scale * values.
  double center = 0;
  double scale = 1;
  /// The smallest difference that the recording can show, in standard deviations: the step of
  /// rounded data, more where one value repeats often, and next to nothing where none does.
  double resolution = 0;
  bool has_missing = false;
};

/// A coordinate signal[t + offset].
struct ShiftedSignal {
  const Signal* signal;
  int offset;

  Axis axis() const { return {signal->values, offset}; }
};

std::vector<Axis> axes_of(std::span<const ShiftedSignal> coordinates);
/// The coarsest among them.
double resolution_of(std::span<const ShiftedSignal> coordinates);

struct Moments {
  double mean = 0;
  double deviation = 0;  ///< With the divisor n - 1.
};

std::ptrdiff_t count_missing(std::span<const double> values);

/// Of the values that are not missing.
Moments moments_of(std::span<const double> values);

/// Throws InputError for a column that is constant or empty.
Signal standardize(const Column& column);

/// Adds uniform noise as wide as the resolution, where that is coarse enough for ties to be common.
void dither(Signal& signal, Random& random);

/// `signal` with straight lines across its runs of up to `longest` missing values.
Signal bridge_holes(Signal signal, std::span<const RowRange> segments, int longest);

}  // namespace takens
