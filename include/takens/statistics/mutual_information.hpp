#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "takens/series/rows.hpp"

namespace takens {

/// A column sorted into bins that hold equally many values. Such bins cannot collapse, and no
/// outlier or monotonic distortion changes them.
class BinnedColumn {
 public:
  explicit BinnedColumn(std::span<const double> values);

  /// The mutual information in bits of this[t] and other[t + offset], over the pairs that are
  /// complete and inside one segment (an even sample of them, in a very long series). NaN if none
  /// is.
  double information(const BinnedColumn& other, int offset,
                     std::span<const RowRange> segments) const;

 private:
  int bins_;
  std::vector<std::uint8_t> labels_;  ///< `bins_` stands for a missing value.
};

/// The mutual information of a column with itself at lags 0 .. max_lag.
std::vector<double> mutual_information(std::span<const double> values,
                                       std::span<const RowRange> segments, int max_lag);

/// The first lag up to `max_lag` whose mutual information is not undercut by the next one, nor by
/// any within a quarter of its length: noise makes tiny dips on a slow decline. Once it is under an
/// eighth of its value at lag 1, a fall of under 0.5 % of that value does not count, because a long
/// record resolves an endless tail. A clean cycle keeps about the same information at every lag,
/// and its dips come from the bins. So where over half of a value's bits remain, the first zero of
/// the autocorrelation stands in, if there is one.
std::optional<int> first_information_minimum(std::span<const double> values,
                                             std::span<const RowRange> segments, int max_lag);

/// The first lag up to `max_lag` whose mutual information is under a fifth of that at lag 1.
std::optional<int> information_fade(std::span<const double> values,
                                    std::span<const RowRange> segments, int max_lag);

}  // namespace takens
