#pragma once

#include "takens/search/result.hpp"
#include "takens/series/series.hpp"

namespace takens {

/// Lags from 0 to `width`, evenly spaced, of every column: 12 coordinates in all, but at least two
/// lags of each column where the width has room for them.
Embedding filled_window(const Series& series, int width);

struct WindowChoice {
  /// The largest lag.
  int width = 0;
  /// The `Spread` of each filled window that was tried.
  std::vector<int> widths;
  std::vector<double> spreads;
  int horizon = 0;
  /// As used.
  SearchOptions options;
  std::vector<std::string> notes;
};

/// How much of the past makes up the state. It tries filled windows of growing width, and takes the
/// middle of those whose `Spread` is about the lowest: the minimum itself is often a long plateau.
/// Where a narrow window wins only by the smoothness of the series, wider ones are scored again,
/// further ahead, and the result describes those.
WindowChoice choose_window(const Series& series, const SearchOptions& options = {});

}  // namespace takens
