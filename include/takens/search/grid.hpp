#pragma once

#include <optional>
#include <span>
#include <vector>

#include "takens/search/holdout.hpp"
#include "takens/series/signal.hpp"

namespace takens {

/// One uniform embedding and its skill. A cell that leaves too few vectors to score or to test is
/// infeasible: its ρ is NaN.
struct GridCell {
  int dimension = 1;
  int delay = 1;
  double rho = missing;
  int library = 0;
  int queries = 0;
};

/// Dimensions and delays run from 1 up to these.
struct GridRange {
  int max_dimension = 7;
  int max_delay = 10;
};

/// The skill of every cell at one horizon.
struct GridSkill {
  int horizon = 0;
  /// By dimension, then by delay.
  std::vector<GridCell> cells;
  /// The first with the highest ρ, which is NaN if no cell is feasible.
  GridCell best;
  /// The plateau is every cell with at least this ρ: one standard error under the best.
  double plateau_rho = missing;
  /// Its member with the lowest dimension, and then the shortest delay.
  GridCell simplest;

  std::vector<GridCell> plateau() const;
  /// The best cell of each dimension that has a feasible one.
  std::vector<GridCell> best_by_dimension() const;
};

/// Scores uniform embeddings of the target inside the search period, by simplex projection. The
/// first half of a cell's vectors is its library. Its queries follow after a gap, so wide that they
/// share no row with the library and at least that of the holdout.
class Grid {
 public:
  /// `holdout` must outlive this. More queries than `max_queries` are thinned evenly.
  explicit Grid(const Holdout& holdout, int max_queries = default_max_queries);

  static constexpr int default_max_queries = 50'000;

  /// Of the target in the search period.
  std::vector<double> autocorrelations(std::span<const int> horizons) const;

  /// Whether a cell is feasible, and keeps half the queries that it has with one coordinate and a
  /// horizon of 1.
  bool has_room(const GridCell& cell, int horizon) const;
  /// The given limits, and in place of the others the defaults, lowered until the largest cell is
  /// feasible and keeps half the queries of the smallest.
  GridRange fit_range(std::optional<int> max_dimension, std::optional<int> max_delay,
                      int horizon) const;

  GridSkill score(GridRange range, int horizon) const;
  /// At rising horizons, all on the rows of the longest so that they share their neighbours.
  std::vector<GridSkill> sweep(GridRange range, std::span<const int> horizons) const;
  std::vector<GridCell> sweep(GridCell cell, std::span<const int> horizons) const;

 private:
  struct Split {
    Points library;
    Points queries;

    bool feasible() const;
  };

  Split split(const GridCell& cell, int horizon) const;

  const Holdout& holdout_;
  Signal signal_;
  int max_queries_;
};

}  // namespace takens
