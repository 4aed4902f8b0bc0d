#include "statistics/hole_filling.hpp"

#include <algorithm>
#include <cmath>

#include "takens/core/execution.hpp"
#include "takens/series/signal.hpp"
#include "takens/statistics/weighted_mean.hpp"

namespace takens {
namespace {

constexpr int highest_filter_order = 8;
constexpr int terms_per_coefficient = 10;
constexpr int gibbs_sweeps = 100;

/// The sum of taps[i] x[t - i] is white noise of this variance.
struct WhiteningFilter {
  std::vector<double> taps{1};
  double variance = 0;
};

/// Burg's method, on the terms that read no missing value.
WhiteningFilter fit_whitening_filter(const std::vector<double>& values) {
  WhiteningFilter filter{.variance = std::pow(moments_of(values).deviation, 2)};
  std::vector<double> ahead = values;
  std::vector<double> behind = values;
  for (int order = 1; order <= highest_filter_order && ahead.size() > 1; ++order) {
    ahead.erase(ahead.begin());
    behind.pop_back();
    WeightedMean reflection;
    int terms = 0;
    for (std::size_t row = 0; row < ahead.size(); ++row) {
      if (std::isnan(ahead[row] + behind[row])) continue;
      reflection +=
          {-2 * ahead[row] * behind[row], ahead[row] * ahead[row] + behind[row] * behind[row]};
      ++terms;
    }
    const double share = reflection.value();
    if (terms < terms_per_coefficient * order || !(std::abs(share) < 1)) break;
    for (std::size_t row = 0; row < ahead.size(); ++row) {
      const double before = ahead[row];
      ahead[row] += share * behind[row];
      behind[row] += share * before;
    }
    filter.taps.push_back(0);
    const std::vector<double> old = filter.taps;
    for (int tap = 0; tap <= order; ++tap) filter.taps[tap] += share * old[order - tap];
    filter.variance *= 1 - share * share;
  }
  return filter;
}

}  // namespace

void fill_holes(std::vector<double>& values, Random& random) {
  const Row rows = static_cast<Row>(values.size());
  std::vector<Row> holes;
  for (Row row = 0; row < rows; ++row) {
    if (std::isnan(values[row])) holes.push_back(row);
  }
  if (holes.empty()) return;

  const auto [taps, variance] = fit_whitening_filter(values);
  const int order = static_cast<int>(taps.size()) - 1;
  // A row of the inverse covariance matrix, times the variance.
  std::vector<double> coupling(order + 1);
  for (int away = 0; away <= order; ++away) {
    for (int tap = away; tap <= order; ++tap) coupling[away] += taps[tap] * taps[tap - away];
  }
  const double deviation = std::sqrt(variance / coupling[0]);

  const RowRange all{0, rows};
  values = bridge_holes({.values = std::move(values)}, {&all, 1}, rows).values;
  // Near an end the model lacks its neighbours, and the straight line stays.
  std::erase_if(holes, [&](Row row) { return row < order || row >= rows - order; });
  for (int sweep = 0; sweep < gibbs_sweeps; ++sweep) {
    check_interrupt();
    for (const Row row : holes) {
      double pull = 0;
      for (int away = 1; away <= order; ++away) {
        pull -= coupling[away] * (values[row - away] + values[row + away]);
      }
      values[row] = pull / coupling[0] + deviation * random.normal();
    }
  }
}

}  // namespace takens
