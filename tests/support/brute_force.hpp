#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "takens/core/random.hpp"
#include "takens/neighbors/nearest.hpp"

namespace takens::test {

/// Gaussian values, rounded to `step` unless that is 0, with a share of them missing.
inline std::vector<double> random_values(Random& random, int count, double step = 0,
                                         double missing_share = 0) {
  std::vector<double> values(count);
  for (double& value : values) {
    value = step > 0 ? step * std::round(random.normal() / step) : random.normal();
    if (random.uniform() < missing_share) value = missing;
  }
  return values;
}

/// Neighbours by sorting every distance.
inline Neighbors brute_force_nearest(const Points& library, const Points& queries,
                                     const NeighborRule& rule) {
  Neighbors neighbors{.k = rule.k};
  for (const Row query : queries.rows) {
    std::vector<std::pair<double, Row>> ranked;
    for (const Row row : library.rows) {
      const RowRange segment = segment_of(row, rule.segments);
      if (segment.contains(query) && std::abs(row - query) <= rule.theiler) continue;
      if (row - rule.margin.before < segment.begin || row + rule.margin.after >= segment.end) {
        continue;
      }
      double sum = 0;
      for (int axis = 0; axis < library.dimension(); ++axis) {
        const double difference = queries.axes[axis][query] - library.axes[axis][row];
        sum += difference * difference;
      }
      ranked.emplace_back(sum, row);
    }
    if (std::ssize(ranked) < rule.k) continue;
    std::partial_sort(ranked.begin(), ranked.begin() + rule.k, ranked.end());
    neighbors.queries.push_back(query);
    for (int rank = 0; rank < rule.k; ++rank) neighbors.rows.push_back(ranked[rank].second);
  }
  return neighbors;
}

}  // namespace takens::test
