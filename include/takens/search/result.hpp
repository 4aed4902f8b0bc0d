#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "takens/search/options.hpp"
#include "takens/series/embedding.hpp"

namespace takens {

enum class StopReason {
  no_improvement,     ///< No further coordinate lowers the loss.
  threshold_reached,  ///< The loss is at or under the threshold.
  max_dimension,
  tree_explored,  ///< Every path was followed, so the result is the optimum of the tree.
  trials_done,
  work_budget,
  time_limit,
  interrupted,
  settled,  ///< A classic method found its delay and dimension.
  delay_not_found,
  dimension_not_found,
  given,  ///< The embedding was only scored.
};

/// Whether something outside the search cut it short.
constexpr bool ended_early(StopReason reason) {
  return reason == StopReason::work_budget || reason == StopReason::time_limit ||
         reason == StopReason::interrupted;
}

/// The enumerator's name.
std::string_view to_string(StopReason reason);
/// The same in a sentence.
std::string_view explain(StopReason reason);

/// A statistic of one column over delays or dimensions.
struct Curve {
  std::string name;
  std::string column;
  std::string over = "delay";
  int first = 0;  ///< The delay or dimension of values[0].
  std::vector<double> values;
  std::vector<int> marks;  ///< The delays or dimensions that it proposed.
};

/// One step of the best path.
struct Cycle {
  std::string column;
  /// As published: in the direction in which the objective grows an embedding.
  int delay = 0;
  double loss = 0;
  /// What proposed the candidates for the step after this one.
  std::vector<Curve> curves;
};

struct ScoredEmbedding {
  Embedding embedding;
  double loss = 0;
};

/// A node of the search tree, for plots.
struct TreeNode {
  int parent = -1;  ///< A position in the same list; -1 for a root.
  std::string column;
  int delay = 0;
  double loss = 0;
  bool best = false;  ///< Whether it lies on the best path.
};

struct SearchResult {
  /// In the order of `cycles`. Empty only where a classic method finds none.
  Embedding embedding;
  double loss = 0;
  std::vector<Cycle> cycles;
  /// The statistics of a uniform embedding, over delays and dimensions.
  std::vector<Curve> curves;
  /// The next best distinct embeddings that were scored, best first.
  std::vector<ScoredEmbedding> runners_up;
  /// The best path, and the first few hundred other nodes that were expanded.
  std::vector<TreeNode> tree;

  StopReason stop_reason = StopReason::no_improvement;
  int nodes = 0;       ///< Expanded.
  int candidates = 0;  ///< Scored.
  int trials = 0;      ///< Finished, in MCDTS.

  /// As used.
  SearchOptions options;
  std::vector<std::string> notes;
};

}  // namespace takens
