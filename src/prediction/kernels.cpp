#include "prediction/kernels.hpp"

#include <algorithm>

#include "takens/core/execution.hpp"

namespace takens::kernels {
namespace {

int next_multiple(int count, int factor) { return block_count(count, factor) * factor; }

std::optional<std::array<int, 2>> addends_of(std::span<const double> thetas, int sum) {
  // A long list is searched only near the sum, and near its start.
  constexpr int reach = 16;
  for (int first = 0; first < std::min(sum, reach); ++first) {
    for (int second = std::max(first, sum - reach); second < sum; ++second) {
      if (thetas[first] + thetas[second] == thetas[sum]) return std::array{first, second};
    }
  }
  return std::nullopt;
}

}  // namespace

SmapLibrary::SmapLibrary(const Points& points, Axis target)
    : dimension_(points.dimension()),
      padded_size_(next_multiple(points.size(), chunk)),
      values_(static_cast<std::size_t>(dimension_ + 2) * padded_size_) {
  double* out = values_.data();
  const auto add_column = [&](auto value_at, double padding) {
    out = std::ranges::transform(points.rows, out, value_at).out;
    out = std::fill_n(out, padded_size_ - points.size(), padding);
  };
  for (const Axis& axis : points.axes) add_column([&](Row row) { return axis[row]; }, 0);
  add_column([&](Row row) { return target[row]; }, 0);
  add_column([](Row row) { return row; }, missing);
}

SmapSums::SmapSums(const SmapLibrary& points, std::span<const double> theta_values)
    : library(points),
      thetas(theta_values),
      theta_count(next_multiple(static_cast<int>(thetas.size()), tile_thetas)),
      product_count(
          next_multiple((points.dimension() + 1) * (points.dimension() + 4) / 2, tile_products)),
      totals(static_cast<std::size_t>(theta_count) * product_count),
      distances(library.padded_size()),
      weights(static_cast<std::size_t>(theta_count) * SmapLibrary::chunk),
      products(static_cast<std::size_t>(product_count) * SmapLibrary::chunk),
      lane_totals(totals.size() * prediction_lanes) {
  for (int theta = 0; theta < std::ssize(thetas); ++theta)
    addends.push_back(addends_of(thetas, theta));
  std::fill_n(weights.data(), theta_count * SmapLibrary::chunk, 0);
  std::fill_n(products.data(), product_count * SmapLibrary::chunk, 1);
}

}  // namespace takens::kernels
