#pragma once

#include <functional>
#include <list>
#include <optional>
#include <span>
#include <vector>

#include "takens/neighbors/nearest.hpp"
#include "takens/search/space.hpp"
#include "takens/series/embedding.hpp"
#include "takens/statistics/continuity.hpp"

namespace takens {

/// A score from fewer queries than this is chance.
inline constexpr int fewest_queries = 10;

/// One coordinate inside a search: a column's position, and a delay in the search's direction.
struct Term {
  int column;
  int delay;

  auto operator<=>(const Term&) const = default;
};

/// The coordinates of a node in the order they were added. The first has delay 0.
using Path = std::vector<Term>;

/// The same vectors, with lags into the past.
Embedding to_embedding(const Path& path, const Series& series, Direction direction);

/// A value that a statistic reads beside each vector: column[t + offset].
struct Target {
  int column;
  int offset;

  bool operator==(const Target&) const = default;
};

/// Which rows a statistic can use, beyond those with a complete vector.
struct Reach {
  /// Rows needed after the vector's newest coordinate.
  int ahead = 0;
  /// Leaves room for delays up to this one, so that shorter embeddings get the same rows.
  int delays = 0;
  std::optional<Target> target;
};

/// One node while its children are proposed and scored. Its trees and neighbours are computed when
/// first asked for, and then shared by the preselection and the objective. Not thread-safe, apart
/// from its const members.
class Expansion {
 public:
  Expansion(const SearchSpace& space, Path path, Direction direction);

  const SearchSpace& space() const { return space_; }
  const Path& path() const { return path_; }
  Direction direction() const { return direction_; }
  int dimension() const { return static_cast<int>(path_.size()); }
  /// The largest delay.
  int span() const { return span_; }

  ShiftedSignal coordinate(Term term) const;
  /// With a candidate, those of that child.
  std::vector<ShiftedSignal> coordinates(std::optional<Term> candidate = {}) const;
  std::vector<Axis> axes(std::optional<Term> candidate = {}) const;
  Margin margin(const Reach& reach, std::optional<Term> candidate = {}) const;
  NeighborRule rule(int k) const { return {k, space_.theiler(), space_.segments()}; }

  /// Rows with room for `max_lag` more samples in the direction of the delays.
  Reach every_delay() const { return {.delays = span_ + space_.max_lag()}; }

  const KdTree& tree(const Reach& reach) { return view(reach).tree; }
  const Points& queries(const Reach& reach) { return view(reach).queries(); }

  /// At least `k` neighbours for each query row: more, where those are already known.
  const Neighbors& neighbors(int k, const Reach& reach);

  /// Finds `k` neighbours in the space of each child, and returns what `score` makes of them, or
  /// NaN for a child with too few complete vectors. `score` is called in parallel.
  std::vector<double> score_children(std::span<const Term> candidates, int k, const Reach& reach,
                                     const std::function<double(Term, const Neighbors&)>& score);

 private:
  struct View {
    Margin margin;
    std::optional<Target> target;
    KdTree tree;
    std::optional<Points> sample;
    std::list<Neighbors> neighbors;

    const Points& queries() const { return sample ? *sample : tree.points(); }
  };

  View& view(const Reach& reach);

  const SearchSpace& space_;
  Path path_;
  Direction direction_;
  int span_;
  std::list<View> views_;
};

}  // namespace takens
