#include "analysis/forecast/rivals.hpp"

#include <algorithm>
#include <cmath>

namespace takens {

std::vector<ForecastModel> rivals_among(std::vector<ForecastCandidate> candidates) {
  constexpr std::size_t most_rivals = 5;
  constexpr double nearly_as_well = 1.5;
  std::erase_if(candidates, [](const auto& candidate) { return !candidate.model.later.empty(); });
  std::ranges::stable_sort(candidates, {}, &ForecastCandidate::error);
  std::vector<ForecastModel> rivals;
  for (const ForecastCandidate& candidate : candidates) {
    if (rivals.size() == most_rivals || candidate.error > nearly_as_well * candidates[0].error)
      break;
    rivals.push_back(candidate.model);
  }
  return rivals;
}

std::vector<double> disagreement(const std::vector<double>& path, const Paths& others) {
  std::vector<double> distances(path.size());
  for (std::size_t step = 0; step < path.size(); ++step) {
    int count = 0;
    for (const std::vector<double>& other : others) {
      if (step >= other.size() || !std::isfinite(other[step])) continue;
      distances[step] = std::hypot(distances[step], other[step] - path[step]);
      ++count;
    }
    distances[step] /= std::sqrt(std::max(1, count));
  }
  return distances;
}

}  // namespace takens
