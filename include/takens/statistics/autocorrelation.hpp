#pragma once

#include <optional>
#include <span>
#include <vector>

#include "takens/series/rows.hpp"

namespace takens {

/// The usual estimate, sum x[t] x[t + lag] / sum x[t]² about the mean. Pairs that read a missing
/// value or span two segments count as the average of the others.
class Autocorrelation {
 public:
  /// `segments` must outlive this.
  Autocorrelation(std::span<const double> values, std::span<const RowRange> segments);

  /// NaN where there is no pair.
  double at(int lag) const;
  /// At lags 0 .. max_lag.
  std::vector<double> curve(int max_lag) const;

  /// The first lag up to `max_lag` at which it is at or under `level`.
  std::optional<int> first_below(double level, int max_lag) const;
  /// The first lag up to `max_lag` after which it does not fall.
  std::optional<int> first_minimum(int max_lag) const;

 private:
  double mean_product(int lag) const;

  std::span<const RowRange> segments_;
  std::vector<double> centered_;  ///< 0 where a value is missing.
  std::vector<double> present_;   ///< 1 or 0; empty where nothing is missing.
  double variance_;
};

}  // namespace takens
