#include "takens/statistics/significance.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

#include "takens/series/signal.hpp"

namespace takens {

double fisher_z(double rho) { return std::atanh(std::clamp(rho, -1 + 1e-15, 1 - 1e-15)); }

double rank_p_value(double observed, std::span<const double> surrogates) {
  if (std::isnan(observed)) return missing;
  double scored = 1;
  double as_high = 1;
  for (const double score : surrogates) {
    scored += std::isnan(score) ? 0 : 1;
    as_high += score >= observed ? 1 : 0;
  }
  return as_high / scored;
}

double tail_p_value(double observed, std::span<const double> surrogates) {
  const auto [mean, deviation] = moments_of(surrogates);
  const double tail = std::exp(-std::numbers::sqrt2 * std::abs(observed - mean) / deviation) / 2;
  return observed > mean ? tail : 1 - tail;
}

std::vector<double> false_discovery_rates(std::span<const double> p_values) {
  std::vector<std::size_t> tests;
  for (std::size_t index = 0; index < p_values.size(); ++index) {
    if (!std::isnan(p_values[index])) tests.push_back(index);
  }
  std::ranges::sort(tests, std::greater(), [&](std::size_t test) { return p_values[test]; });
  std::vector<double> rates(p_values.size(), missing);
  const auto count = static_cast<double>(tests.size());
  double rank = count;
  double lowest = 1;
  for (const std::size_t test : tests) {
    rates[test] = lowest = std::min(lowest, p_values[test] * (count / rank--));
  }
  return rates;
}

}  // namespace takens
