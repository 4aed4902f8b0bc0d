#pragma once

#include "takens/search/objective.hpp"
#include "takens/search/preselection.hpp"
#include "takens/search/result.hpp"

namespace takens {

// Each strategy returns the best embedding that it scored, also when it is interrupted or runs out
// of time or work. Every column of `series` that the objective allows may be a coordinate.

/// Starts from the root with the best first step, and always adds the best candidate. With
/// Continuity and UzalCost this is PECUZAL (Kraemer et al. 2021).
SearchResult greedy(const Series& series, const Preselection& preselection,
                    const Objective& objective, const SearchOptions& options = {});

/// Follows the best `options.width` embeddings of each dimension.
SearchResult beam(const Series& series, const Preselection& preselection,
                  const Objective& objective, const SearchOptions& options = {});

/// Monte Carlo decision tree search (Kraemer et al. 2022). Its first trial is `greedy`, so it is
/// never worse, and no later one enters a subtree that is fully explored.
SearchResult mcdts(const Series& series, const Preselection& preselection,
                   const Objective& objective, const SearchOptions& options = {});
/// The same in a space that was built with the objective's `needs`.
SearchResult mcdts_in(const SearchSpace& space, const Preselection& preselection,
                      const Objective& objective);

}  // namespace takens
