#include "takens/statistics/false_neighbors.hpp"

#include <algorithm>
#include <cmath>

#include "takens/statistics/weighted_mean.hpp"

namespace takens {
namespace {

/// Calls `visit(distance, difference on next)` for each query and its nearest neighbour.
template <class Visit>
void for_each_step(std::span<const ShiftedSignal> coordinates, ShiftedSignal next,
                   const Neighbors& neighbors, Visit visit) {
  const NearestDistances nearest = nearest_distances(coordinates, neighbors);
  const Axis axis = next.axis();
  for (int query = 0; query < neighbors.size(); ++query) {
    visit(nearest.distances[query], axis[neighbors.queries[query]] - axis[neighbors.of(query)[0]]);
  }
}

}  // namespace

NearestDistances nearest_distances(std::span<const ShiftedSignal> coordinates,
                                   const Neighbors& neighbors) {
  const std::vector<Axis> axes = axes_of(coordinates);
  const double resolution = resolution_of(coordinates);
  NearestDistances nearest{neighbors.queries, std::vector<double>(neighbors.size())};
  for (int query = 0; query < neighbors.size(); ++query) {
    const double squared = squared_distance(axes, neighbors.queries[query], neighbors.of(query)[0]);
    nearest.distances[query] = std::max(std::sqrt(squared), resolution);
  }
  return nearest;
}

double false_neighbor_share(const NearestDistances& before, const NearestDistances& after,
                            double ratio) {
  WeightedMean share;
  std::size_t later = 0;
  for (std::size_t index = 0; index < before.queries.size(); ++index) {
    while (later < after.queries.size() && after.queries[later] < before.queries[index]) ++later;
    if (later == after.queries.size()) break;
    const double distance = before.distances[index];
    if (after.queries[later] != before.queries[index] || distance >= 1 / ratio) continue;
    share += {after.distances[later] > ratio * distance ? 1.0 : 0.0, 1};
  }
  return share.value();
}

double kennel_share(std::span<const ShiftedSignal> coordinates, ShiftedSignal next,
                    const Neighbors& neighbors, double ratio) {
  // The method's standard deviation has the divisor n.
  const auto rows = static_cast<double>(next.signal->values.size());
  const double farthest = 2 * std::sqrt((rows - 1) / rows);
  WeightedMean share;
  for_each_step(coordinates, next, neighbors, [&](double distance, double step) {
    const bool is_false =
        std::abs(step) > ratio * distance || std::hypot(distance, step) > farthest;
    share += {is_false ? 1.0 : 0.0, 1};
  });
  return share.value();
}

double cao_growth(std::span<const ShiftedSignal> coordinates, ShiftedSignal next,
                  const Neighbors& neighbors) {
  // The published divisor is one less than the number of terms.
  WeightedMean growth{.weight = -1};
  for_each_step(coordinates, next, neighbors, [&](double distance, double step) {
    growth += {std::hypot(distance, step) / distance, 1};
  });
  return growth.value();
}

}  // namespace takens
