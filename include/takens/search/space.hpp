#pragma once

#include <limits>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "takens/search/result.hpp"
#include "takens/series/series.hpp"
#include "takens/series/signal.hpp"

namespace takens {

/// What a method asks of its search space.
struct SpaceNeeds {
  /// An automatic lag range reaches at least this far.
  int least_lag = 0;
  /// Spreads tied values evenly over the resolution, with seeded noise, and the repeats of an
  /// exact cycle along it. A ratio of two nearest distances says nothing where both are 0.
  bool distinct_values = false;
  /// Bridges short holes in smooth columns. Otherwise wide windows would be complete on so few rows
  /// that narrow ones always seemed better.
  bool bridged = false;
  /// Seeded Gaussian noise to add, in standard deviations, times the autocorrelation at lag 1: it
  /// hides the tiny differences between successive samples, which a map does not have.
  double noise = 0;
  /// Queries and their neighbours come from seeded samples of at most this many rows.
  int max_queries = std::numeric_limits<int>::max();
  int max_library = std::numeric_limits<int>::max();
};

/// What every node of a search shares: the standardised columns, the lag range, the Theiler window
/// and the rows that serve as queries.
class SearchSpace {
 public:
  /// `series` must outlive this. Throws InputError if it is too short or a column is constant.
  SearchSpace(const Series& series, const SearchOptions& options, SpaceNeeds needs = {});

  const Series& series() const { return series_; }
  const std::vector<Signal>& signals() const { return signals_; }
  int columns() const { return static_cast<int>(signals_.size()); }
  std::span<const RowRange> segments() const { return series_.segments(); }
  /// As used.
  const SearchOptions& options() const { return options_; }
  int max_lag() const { return *options_.max_lag; }
  int theiler() const { return *options_.theiler; }

  /// The rows that may be queries or neighbours; nothing where all may.
  const std::optional<std::vector<Row>>& query_rows() const { return query_rows_; }
  const std::optional<std::vector<Row>>& library_rows() const { return library_rows_; }
  Points queries_among(const Points& points) const;

  /// A result with the options as used, and notes on the choices made here.
  SearchResult start_result() const { return {.options = options_, .notes = notes_}; }

 private:
  const Series& series_;
  std::vector<Signal> signals_;
  SearchOptions options_;
  std::optional<std::vector<Row>> query_rows_;
  std::optional<std::vector<Row>> library_rows_;
  std::vector<std::string> notes_;
};

}  // namespace takens
