#include "analysis/diagnose/noise_level.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "takens/prediction/local_models.hpp"

namespace takens {

double noise_level(const Signal& signal, std::span<const RowRange> segments) {
  constexpr int reach = 3;
  constexpr int neighbor_count = 40;
  constexpr int most_queries = 500;
  constexpr double gaussian_median = 0.6745;

  std::vector<Axis> axes;
  for (int offset = -reach; offset <= reach; ++offset) axes.push_back({signal.values, offset});
  const std::vector<Row> rows = complete_rows(axes, segments);
  if (std::ssize(rows) < 2 * neighbor_count) return 0;
  axes.erase(axes.begin() + reach);
  const Neighbors neighbors =
      nearest(KdTree(Points{axes, rows}), {axes, evenly_thinned(rows, most_queries)},
              {.k = neighbor_count, .theiler = reach, .segments = segments});

  std::vector<double> errors = local_linear_fit(neighbors, axes, axes, {signal.values});
  for (int query = 0; const Row row : neighbors.queries) {
    errors[query] = std::abs(errors[query] - signal.values[row]);
    ++query;
  }
  const auto median = errors.begin() + std::ssize(errors) / 2;
  std::ranges::nth_element(errors, median);
  // An error holds the value's own noise, and up to as much again from the values around it.
  return *median / gaussian_median / std::numbers::sqrt2;
}

}  // namespace takens
