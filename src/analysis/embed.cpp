#include "takens/analysis/embed.hpp"

#include <algorithm>
#include <utility>

#include "analysis/embed_automatic.hpp"
#include "analysis/embed_methods.hpp"
#include "analysis/embed_result.hpp"
#include "takens/search/horizon.hpp"

namespace takens {
namespace {

/// Searches `searched`, which is all or the start of `prepared`.
EmbedResult embed_prepared(const Series& prepared, const Series& searched,
                           const EmbedOptions& options, SearchParts parts) {
  Settings used;
  SearchResult search = run_embed_method(searched, options, parts, used);
  return embed_result(std::move(search), std::move(used), prepared, searched.rows(), options);
}

/// A lag range that leaves rows both to score and to test on, where the automatic one would not.
std::optional<int> shortened_lag_range(const Holdout& holdout, int horizon,
                                       const SearchOptions& options) {
  // The window is lost once at the start, and twice more as the gap in the second half.
  const int to_score = (holdout.search().rows() - 2 * fewest_queries) / 3;
  const int room = std::max(2, std::min(to_score, holdout.test_reach()) - horizon);
  if (SearchSpace(holdout.search(), options).max_lag() <= room) return std::nullopt;
  return room;
}

EmbedResult embed_and_test(const Series& series, EmbedOptions options, SearchParts parts) {
  const Holdout holdout(
      series, {options.target, options.horizon.value_or(1), options.gap, options.preparation});
  std::vector<std::string> notes = holdout.notes();
  if (!options.horizon) {
    const HorizonChoice choice = choose_horizon(holdout);
    options.horizon = choice.horizon;
    notes.push_back(choice.note);
  }
  if (!options.search.max_lag && !options.embedding) {
    options.search.max_lag = shortened_lag_range(holdout, *options.horizon, options.search);
  }
  options.target = holdout.target();
  options.gap = holdout.gap();
  EmbedResult result = embed_prepared(holdout.series(), holdout.search(), options, parts);
  result.report.add_notes(notes);
  if (result.search.stop_reason != StopReason::interrupted) {
    result.test = holdout.test(result.search.embedding, *options.horizon, options.neighbors);
  }
  return result;
}

}  // namespace

EmbedResult embed(const Series& series, const EmbedOptions& options, SearchParts parts) {
  if (options.method == "auto" && !options.embedding && !names_parts(options, parts)) {
    return embed_automatically(series, options);
  }
  if (options.objective == "skill" && parts.objective == nullptr) {
    return embed_and_test(series, options, parts);
  }
  const Preparation preparation(series, options.preparation);
  return embed_prepared(preparation.series(), preparation.series(), options, parts);
}

}  // namespace takens
