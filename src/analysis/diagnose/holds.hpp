#pragma once

#include <optional>
#include <span>
#include <vector>

#include "takens/series/rows.hpp"

namespace takens {

/// Where a column takes a new sample. A sensor that is read more often than it measures holds each
/// value for several rows. Even held noise is no linear process, so its surrogates must hold alike.
/// In any other column, each row is a sample.
class Holds {
 public:
  Holds(std::span<const double> values, std::span<const RowRange> segments);

  bool any() const { return held_; }
  /// Counted in samples.
  const std::vector<RowRange>& segments() const { return segments_; }

  std::vector<double> to_samples(std::span<const double> values) const;
  std::vector<double> to_rows(std::span<const double> samples) const;

 private:
  bool held_;
  /// Empty at a hole in a held column, where the hold may well go on.
  std::vector<std::optional<int>> sample_of_row_;
  std::vector<RowRange> segments_;
};

}  // namespace takens
