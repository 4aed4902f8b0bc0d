#include "analysis/diagnose/gaussian_ranks.hpp"

#include <algorithm>
#include <boost/math/distributions/normal.hpp>
#include <cmath>
#include <iterator>

namespace takens {

std::vector<double> gaussian_ranks(std::span<const double> values) {
  std::vector<double> sorted;
  std::ranges::copy_if(values, std::back_inserter(sorted),
                       [](double value) { return !std::isnan(value); });
  std::ranges::sort(sorted);
  std::vector<double> ranked(values.begin(), values.end());
  for (double& value : ranked) {
    if (std::isnan(value)) continue;
    const auto equal = std::ranges::equal_range(sorted, value);
    const auto twice_the_rank = 2 * (equal.begin() - sorted.begin()) + std::ssize(equal);
    value = quantile(boost::math::normal(),
                     static_cast<double>(twice_the_rank) / static_cast<double>(2 * sorted.size()));
  }
  return ranked;
}

}  // namespace takens
