#include "takens/analysis/embed.hpp"

namespace takens {

std::vector<Option> describe(EmbedOptions& options) {
  SearchOptions& search = options.search;
  std::vector<Option> all{
      {"method", &options.method,
       "auto, mcdts, pecuzal (greedy), beam, or a classic method: "
       "cao, kennel, hegger, mdop, garcia"},
      {"objective", &options.objective,
       "What the search lowers: uzal (default), fnn, prediction, kl, ccm, skill or spread"},
      {"preselect", &options.preselect,
       "What proposes delays: continuity (default), range, mi or cmi"},
      {"embedding", &options.embedding,
       "Score this embedding instead of searching: x:0,x:9,y:18, a saved result, or none for the "
       "columns as they are"},
      {"target", &options.target, "The column to predict (default: the first) or to cross map"},
      {"horizon", &options.horizon,
       "Rows ahead that the target is read (default: 1; 0 for ccm; for skill, as scan chooses it)"},
      {"gap", &options.gap,
       "Least rows between what skill learns from and what it scores (default: the autocorrelation "
       "time)"},
      {"max_lag", &search.max_lag,
       "Largest delay tried, in rows (default: 100, fitted to the data)"},
      {"theiler", &search.theiler,
       "Neighbours are more than this many rows apart (default: first minimum of the mutual "
       "information)"},
      {"max_dimension", &search.max_dimension, "Most coordinates"},
      {"threshold", &search.threshold,
       "A loss at or under this ends a path (default: 0.05 for fnn and the classic methods)"},
      {"trials", &search.trials, "Trials of mcdts (default: 50, or 80 for several columns)"},
      {"beta", &search.beta, "How strongly mcdts favours paths with a low loss"},
      {"width", &search.width, "Embeddings of each dimension that beam follows"},
      {"neighbors", &options.neighbors, "Neighbours that the objective uses"},
      {"horizon_step", &options.horizon_step, "uzal averages over the horizons 2, 2 + step, ..."},
      {"model", &options.model,
       "How prediction and kl forecast: nearest (default) or local-linear"},
      {"ratio", &options.ratio,
       "Growth that makes a neighbour false (default: 2, or 10 for kennel)"},
      {"delay", &options.delay, "The delay of cao, kennel and hegger"},
      {"delay_from", &options.delay_from,
       "What finds that delay: mi (default), acf-zero or acf-minimum"},
      {"max_queries", &search.max_queries,
       "Average over a sample of this many rows, where there are more"},
      {"work_budget", &search.work_budget,
       "Stop after this much work, counted from sizes in about core-seconds"},
      {"time_limit", &search.time_limit, "Stop after this many seconds, with the best so far"},
      {"seed", &search.seed, "Seed of the random choices"},
  };
  for (const Option& option : describe(options.preparation)) all.push_back(option);
  return all;
}

}  // namespace takens
