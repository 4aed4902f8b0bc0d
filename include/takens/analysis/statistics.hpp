#pragma once

#include <optional>
#include <string>
#include <vector>

#include "takens/core/options.hpp"
#include "takens/neighbors/nearest.hpp"
#include "takens/search/objectives.hpp"
#include "takens/series/embedding.hpp"

namespace takens {

// Each statistic on its own. What is left empty is chosen from the data, as `embed` chooses it.

struct LagCurveOptions {
  /// By default 100, or less where the series is shorter.
  std::optional<int> max_lag;
};

std::vector<Option> describe(LagCurveOptions& options);

/// Of the only column, at lags 0 .. max_lag. The information is in bits.
std::vector<double> autocorrelation(const Series& series, const LagCurveOptions& options = {});
std::vector<double> mutual_information(const Series& series, const LagCurveOptions& options = {});

struct ContinuityCurveOptions {
  /// By default the embedding's first column.
  std::optional<std::string> candidate;
  /// Counts delays onward from the oldest coordinate, as the search with `uzal` does.
  bool forward = false;
  SearchOptions search;
};

std::vector<Option> describe(ContinuityCurveOptions& options);

/// The continuity statistic of the candidate column at lags 0 .. max_lag.
std::vector<double> continuity(const Series& series, const Embedding& embedding,
                               const ContinuityCurveOptions& options = {});

struct UzalCostOptions {
  int neighbors = UzalOptions{}.neighbors;
  SearchOptions search;
};

std::vector<Option> describe(UzalCostOptions& options);

/// Uzal's L, over the horizons 1 .. max_lag.
double uzal_cost(const Series& series, const Embedding& embedding,
                 const UzalCostOptions& options = {});

struct DeltaLOptions {
  UzalOptions uzal;
  SearchOptions search;
};

std::vector<Option> describe(DeltaLOptions& options);

/// The change in L that the last coordinate of `embedding` brings to the others.
double delta_l(const Series& series, const Embedding& embedding, const DeltaLOptions& options = {});

struct FalseShareOptions {
  FalseNeighborOptions fnn;
  SearchOptions search;
};

std::vector<Option> describe(FalseShareOptions& options);

/// The share of nearest neighbours in the other coordinates that the last one shows to be false.
double false_neighbors(const Series& series, const Embedding& embedding,
                       const FalseShareOptions& options = {});

struct NeighborSearchOptions {
  int neighbors = 1;
  std::optional<int> theiler;
  /// Measures each column in its standard deviations, as the searches do.
  bool standardize = false;
};

std::vector<Option> describe(NeighborSearchOptions& options);

struct NeighborSearchResult {
  Neighbors neighbors;
  std::vector<double> distances;  ///< One for each of `neighbors.rows`.
  int theiler = 0;                ///< As used.
};

/// The neighbours of every complete vector. An empty embedding stands for each column at lag 0.
NeighborSearchResult nearest_neighbors(const Series& series, Embedding embedding,
                                       const NeighborSearchOptions& options = {});

}  // namespace takens
