#pragma once

#include <optional>
#include <span>
#include <string>

#include "takens/series/rows.hpp"

namespace takens {

/// A stretch of a curve's horizontal axis, with both ends.
struct Region {
  double from = 0;
  double to = 0;
};

/// The slope of a curve where it is straight.
struct Scaling {
  /// Empty where there is no such region, and then `reason` says why.
  std::optional<double> value;
  std::string reason;
  double uncertainty = missing;
  Region region;
  /// Of the fitted line.
  double intercept = missing;
};

struct Line {
  double slope = missing;
  double intercept = missing;
};

/// By least squares through `points` of the curve. NaN unless two of them are finite.
Line fit_line(std::span<const double> x, std::span<const double> y, RowRange points);

/// Which of the rising `x` lie in `region`.
RowRange points_within(std::span<const double> x, Region region);

}  // namespace takens
