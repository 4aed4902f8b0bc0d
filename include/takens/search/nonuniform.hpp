#pragma once

#include <optional>

#include "takens/search/result.hpp"
#include "takens/series/series.hpp"
#include "takens/statistics/false_neighbors.hpp"

namespace takens {

// Two methods that add one delay at a time, and test each by Hegger and Kantz's false neighbours.
// They stop, without that last delay, once the share is within the threshold (0.05) or rises.
// A cycle's loss is the share of false neighbours in the embedding up to it.

struct MdopOptions {
  double ratio = hegger_ratio;
};

/// Nichkawde (2013): adds the coordinate with the largest mean log derivative between nearest
/// neighbours. Of several columns, it starts from the one that allows the largest.
SearchResult mdop(const Series& series, const MdopOptions& mdop_options = {},
                  const SearchOptions& options = {});

struct GarciaOptions {
  double ratio = hegger_ratio;
  /// The steps over which neighbours are followed. By default the Theiler window.
  std::optional<int> horizon;
};

/// Garcia and Almeida (2005), for one column: adds the first delay at which the share of neighbours
/// that part tenfold within the horizon has a minimum.
SearchResult garcia(const Series& series, const GarciaOptions& garcia_options = {},
                    const SearchOptions& options = {});

}  // namespace takens
