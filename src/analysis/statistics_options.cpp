#include "takens/analysis/statistics.hpp"

namespace takens {
namespace {

Option theiler_option(std::optional<int>& theiler) {
  return {"theiler", &theiler,
          "Neighbours are more than this many rows apart (default: first minimum of the mutual "
          "information)"};
}

Option neighborhood_option(int& neighbors) {
  return {"neighbors", &neighbors, "Neighbours in each neighbourhood"};
}

std::vector<Option> with_sampling(std::vector<Option> own, SearchOptions& search) {
  own.insert(own.end(), {theiler_option(search.theiler),
                         {"max_queries", &search.max_queries,
                          "Average over a sample of this many rows, where there are more"},
                         {"seed", &search.seed, "Seed of that sample"}});
  return own;
}

Option longest_horizon_option(SearchOptions& search) {
  return {"max_lag", &search.max_lag,
          "Rows that neighbourhoods are followed for (default: 100, fitted to the data)"};
}

}  // namespace

std::vector<Option> describe(LagCurveOptions& options) {
  return {{"max_lag", &options.max_lag, "Largest lag, in rows (default: 100, if there is room)"}};
}

std::vector<Option> describe(ContinuityCurveOptions& options) {
  return with_sampling(
      {{"candidate", &options.candidate, "The column to delay (default: the embedding's first)"},
       {"forward", &options.forward, "Count delays onward from the oldest coordinate"},
       {"max_lag", &options.search.max_lag,
        "Largest lag, in rows (default: 100, fitted to the data)"}},
      options.search);
}

std::vector<Option> describe(UzalCostOptions& options) {
  return with_sampling(
      {neighborhood_option(options.neighbors), longest_horizon_option(options.search)},
      options.search);
}

std::vector<Option> describe(DeltaLOptions& options) {
  return with_sampling(
      {neighborhood_option(options.uzal.neighbors),
       longest_horizon_option(options.search),
       {"horizon_step", &options.uzal.horizon_step, "Average over the horizons 2, 2 + step, ..."}},
      options.search);
}

std::vector<Option> describe(FalseShareOptions& options) {
  return with_sampling(
      {{"ratio", &options.fnn.ratio, "Growth that makes a neighbour false"},
       {"max_lag", &options.search.max_lag,
        "Use the rows with room for this many more lags (default: 100, fitted to the data)"}},
      options.search);
}

std::vector<Option> describe(NeighborSearchOptions& options) {
  return {{"neighbors", &options.neighbors, "Neighbours of each vector"},
          theiler_option(options.theiler),
          {"standardize", &options.standardize, "Measure each column in its standard deviations"}};
}

}  // namespace takens
