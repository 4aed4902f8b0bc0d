#pragma once

#include <optional>

#include "takens/search/result.hpp"
#include "takens/series/series.hpp"

namespace takens {

enum class DelayRule {
  information_minimum,     ///< The first minimum of the mutual information.
  autocorrelation_zero,    ///< The first lag at which the autocorrelation is not positive.
  autocorrelation_minimum  ///< Its first minimum.
};

struct UniformOptions {
  /// Left empty, `delay_rule` finds it: up to `max_lag` if that is given, else in a range that
  /// grows to a quarter of the recording.
  std::optional<int> delay;
  DelayRule delay_rule = DelayRule::information_minimum;
  /// How much a distance must grow to be false. By default 10 for Kennel and 2 for Hegger.
  std::optional<double> ratio;
};

// The classic embeddings of one column: one delay, and the first dimension at which a statistic
// settles to within the threshold (0.05). `curves` holds the statistics. Where no delay or no
// dimension is found, the embedding is empty and the stop reason says which.

/// Cao (1997): the first dimension where E1 is above 1/2 and changes by no more than the threshold.
/// E2 stays at 1 for noise, and departs from it somewhere for a deterministic series.
SearchResult cao(const Series& series, const UniformOptions& uniform = {},
                 const SearchOptions& options = {});

/// Kennel, Brown and Abarbanel (1992): the first dimension from 2 where both the share of false
/// neighbours and its change are within the threshold, or the last before the share rises.
SearchResult kennel(const Series& series, const UniformOptions& uniform = {},
                    const SearchOptions& options = {});

/// The same rule on the false neighbours of Hegger and Kantz (1999).
SearchResult hegger(const Series& series, const UniformOptions& uniform = {},
                    const SearchOptions& options = {});

}  // namespace takens
