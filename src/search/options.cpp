#include "takens/search/options.hpp"

#include "takens/core/error.hpp"

namespace takens {

void validate(const SearchOptions& options) {
  constexpr double longest_lag = 100'000;
  if (options.max_lag) require_between("max_lag", *options.max_lag, 2, longest_lag);
  if (options.theiler) require_between("theiler", *options.theiler, 0, 100 * longest_lag);
  require_between("max_dimension", options.max_dimension, 1, 100);
  if (options.threshold) require_between("threshold", *options.threshold, -1e6, 1e6);
  if (options.trials) require_at_least("trials", *options.trials, 1);
  require_at_least("beta", options.beta, 0);
  require_at_least("width", options.width, 1);
  require_at_least("max_queries", options.max_queries, 100);
  if (options.work_budget) require_above("work_budget", *options.work_budget, 0);
  if (options.time_limit) require_above("time_limit", *options.time_limit, 0);
}

}  // namespace takens
