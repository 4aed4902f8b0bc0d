#include "search/classic/dimension_statistics.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "takens/search/expansion.hpp"
#include "takens/statistics/false_neighbors.hpp"
#include "takens/statistics/weighted_mean.hpp"

namespace takens {
namespace {

/// A uniform embedding on the rows that also have its next coordinate.
struct UniformNode {
  UniformNode(const SearchSpace& space, int dimension, int delay)
      : node(space, path(dimension, delay), Direction::forward),
        next(node.coordinate({0, dimension * delay})),
        reach{.delays = next.offset, .target = Target{0, next.offset}} {}

  static Path path(int dimension, int delay) {
    Path terms;
    for (int index = 0; index < dimension; ++index) terms.push_back({0, index * delay});
    return terms;
  }

  const Neighbors& neighbors() { return node.neighbors(1, reach); }
  bool is_too_short() { return neighbors().size() < fewest_queries; }

  Expansion node;
  ShiftedSignal next;
  Reach reach;
};

/// The two means whose ratios from one dimension to the next are E1 and E2.
std::vector<double> cao_means(const SearchSpace& space, int dimension, int delay) {
  UniformNode uniform(space, dimension, delay);
  if (uniform.is_too_short()) return {missing, missing};

  // As in DelayEmbeddings.jl: no Theiler window, the last row is no neighbour, and the divisor
  // counts the rows that lack a next coordinate too.
  const Neighbors plain =
      nearest(uniform.node.tree(uniform.reach), uniform.node.queries(uniform.reach),
              {.segments = space.segments(), .margin = {.after = uniform.next.offset + 1}});
  const Axis next = uniform.next.axis();
  WeightedMean step{.weight = static_cast<double>(delay)};
  for (int query = 0; query < plain.size(); ++query) {
    step += {std::abs(next[plain.queries[query]] - next[plain.rows[query]]), 1};
  }
  return {cao_growth(uniform.node.coordinates(), uniform.next, uniform.neighbors()),
          std::max(step.value(), uniform.next.signal->resolution / 2)};
}

/// `signal`, scaled to unit deviation over the values that `rows` read at `offset`.
Signal rescaled(Signal signal, int offset, std::span<const Row> rows) {
  std::vector<double> read;
  for (const Row row : rows) read.push_back(signal.values[row + offset]);
  const double deviation = moments_of(read).deviation;
  if (!(deviation > 0)) return signal;
  for (double& value : signal.values) value /= deviation;
  return signal;
}

/// Beyond one dimension, each coordinate is standardised again over the rows in use.
NearestDistances hegger_distances(const SearchSpace& space, int dimension, int delay) {
  const Expansion node(space, UniformNode::path(dimension, delay), Direction::forward);
  std::vector<ShiftedSignal> coordinates = node.coordinates();
  const std::vector<Row> rows =
      complete_rows(node.axes(), space.segments(), node.margin({.ahead = delay}));
  if (std::ssize(rows) < fewest_queries) return {};
  std::vector<Signal> signals(dimension);
  for (int index = 0; index < dimension && dimension > 1; ++index) {
    signals[index] = rescaled(*coordinates[index].signal, coordinates[index].offset, rows);
    coordinates[index].signal = &signals[index];
  }
  const KdTree tree({axes_of(coordinates), rows});
  return nearest_distances(coordinates,
                           nearest(tree, space.queries_among(tree.points()), node.rule(1)));
}

}  // namespace

DimensionSteps cao_steps(const SearchSpace& space, int delay) {
  return [&space, delay, means = cao_means(space, 1, delay)](int dimension) mutable {
    const auto before = std::exchange(means, cao_means(space, dimension + 1, delay));
    return std::vector{means[0] / before[0], means[1] / before[1]};
  };
}

DimensionSteps kennel_steps(const SearchSpace& space, int delay, double ratio) {
  return [&space, delay, ratio](int dimension) {
    UniformNode uniform(space, dimension, delay);
    if (uniform.is_too_short()) return std::vector{missing};
    return std::vector{
        kennel_share(uniform.node.coordinates(), uniform.next, uniform.neighbors(), ratio)};
  };
}

DimensionSteps hegger_steps(const SearchSpace& space, int delay, double ratio) {
  return
      [&space, delay, ratio, distances = hegger_distances(space, 1, delay)](int dimension) mutable {
        const auto before = std::exchange(distances, hegger_distances(space, dimension + 1, delay));
        return std::vector{false_neighbor_share(before, distances, ratio)};
      };
}

}  // namespace takens
