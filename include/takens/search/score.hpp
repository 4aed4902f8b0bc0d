#pragma once

#include "takens/search/objective.hpp"
#include "takens/search/result.hpp"

namespace takens {

/// The path that builds `embedding` in the order given, after moving a coordinate with delay 0 to
/// the front if none is there.
Path to_path(const Embedding& embedding, const Series& series, Direction direction);

/// The loss of a given embedding, with the loss after each of its coordinates. The embedding that a
/// search returns gets the search's loss, under the same options. An automatic lag range grows to
/// hold the embedding.
SearchResult score(const Series& series, const Embedding& embedding, const Objective& objective,
                   const SearchOptions& options = {});

}  // namespace takens
