#pragma once

#include <cstdint>
#include <optional>

namespace takens {

/// What is left empty is chosen from the data, and the result says what was used.
struct SearchOptions {
  /// The largest delay tried. By default 100, or four times the first minimum of the mutual
  /// information if that is more (up to 1000, and to eight times its `information_fade`), but at
  /// most a fifth of a recording.
  std::optional<int> max_lag;
  /// Neighbours are more than this many rows apart. By default the largest first minimum of the
  /// columns' mutual information.
  std::optional<int> theiler;
  int max_dimension = 20;
  /// A loss at or under this ends a path. By default the objective's own, which most lack.
  std::optional<double> threshold;

  /// MCDTS: walks from a root to a leaf. By default 50 for one column and 80 for several.
  std::optional<int> trials;
  /// MCDTS: a child is drawn with probability proportional to exp(-beta * its best loss).
  double beta = 2;
  /// Beam search: how many embeddings of each dimension are followed.
  int width = 3;

  /// Statistics average over a seeded sample of this many rows where there are more. Neighbours
  /// are still found among all rows.
  int max_queries = 20'000;
  std::uint64_t seed = 1;

  /// Ends the search after this much work, in units of about a second on one core. It is
  /// counted from sizes alone, so the result is the same on every machine.
  std::optional<double> work_budget;
  /// Ends the search after this many seconds.
  std::optional<double> time_limit;
};

/// Throws InputError for a value out of range.
void validate(const SearchOptions& options);

}  // namespace takens
