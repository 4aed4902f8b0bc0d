#include "takens/statistics/extrema.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace takens {

std::vector<int> peaks(std::span<const double> curve) {
  std::vector<int> found;
  int rise = -1;  // Where the curve last rose, unless it has fallen since.
  double previous = -HUGE_VAL;
  for (int index = 0; index < std::ssize(curve); ++index) {
    if (std::isnan(curve[index])) continue;
    if (curve[index] > previous) rise = index;
    if (curve[index] < previous && rise >= 0) {
      found.push_back(rise);
      rise = -1;
    }
    previous = curve[index];
  }
  if (found.empty() && rise >= 0) found.push_back(rise);
  return found;
}

std::vector<int> troughs(std::span<const double> curve) {
  std::vector<double> mirrored(curve.size());
  std::ranges::transform(curve, mirrored.begin(), std::negate());
  return peaks(mirrored);
}

}  // namespace takens
