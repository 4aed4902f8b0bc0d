#pragma once

#include "takens/analysis/embed.hpp"

namespace takens {

/// Completes what a method found in the first `searched_rows` of `prepared`. `used` holds the
/// method's own settings.
EmbedResult embed_result(SearchResult search, Settings used, const Series& prepared,
                         Row searched_rows, const EmbedOptions& options);

}  // namespace takens
