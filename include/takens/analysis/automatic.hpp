#pragma once

#include <string>
#include <vector>

#include "takens/search/result.hpp"
#include "takens/search/window_rule.hpp"

namespace takens {

/// Why the automatic method chose its embedding.
struct AutomaticEvidence {
  WindowChoice window;
  /// The loss of the evenly filled window, which the search had to match, and its size.
  double window_loss = 0;
  int window_dimension = 0;
  /// Columns whose past says nothing about their future, and which were set aside as noise.
  std::vector<std::string> noise_columns;
};

struct AutomaticEmbedding {
  SearchResult search;
  AutomaticEvidence evidence;
};

/// The default embedding, composed of the public search parts:
///  1. columns that are white noise are set aside;
///  2. `choose_window` finds how much of the past makes up the state;
///  3. MCDTS finds the fewest coordinates that stand for that window as well as filling it does.
/// Its cost hardly depends on the length of the series.
AutomaticEmbedding automatic_embedding(const Series& series, const SearchOptions& options = {});

}  // namespace takens
