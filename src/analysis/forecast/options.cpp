#include "takens/analysis/forecast.hpp"

namespace takens {

std::vector<Option> describe(ForecastOptions& options) {
  std::vector<Option> all{
      {"target", &options.target,
       "The column to forecast (default: the first, or the embedding's first)"},
      {"steps", &options.steps, "Rows to forecast past the last one"},
      {"model", &options.model, "auto, nearest, simplex, local-linear, linear, smap or multiview"},
      {"embedding", &options.embedding,
       "The state: x:0,x:9,y:18, a saved result, or none for the columns as they are (default: "
       "chosen)"},
      {"direct", &options.direct,
       "Estimate each step from the last vector, instead of iterating single steps"},
      {"neighbors", &options.neighbors,
       "Neighbours of a local model (default: 1 for nearest, dimension + 1 for simplex, otherwise "
       "chosen)"},
      {"theta", &options.theta, "How local smap is (default: chosen from 0 to 8)"},
      {"coverage", &options.coverage, "The share of values that the intervals should hold"},
      {"max_lag", &options.max_lag, "Largest lag tried, in rows (default: fitted to the data)"},
      {"theiler", &options.theiler,
       "Neighbours are more than this many rows apart (default: first minimum of the mutual "
       "information)"},
      {"seed", &options.seed, "Seed for sampling the rows that are scored"},
  };
  for (const Option& option : describe(options.preparation)) all.push_back(option);
  return all;
}

}  // namespace takens
