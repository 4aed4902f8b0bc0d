#include "takens/statistics/spread.hpp"

#include <cmath>
#include <vector>

#include "statistics/spread_kernel.hpp"
#include "takens/core/execution.hpp"

namespace takens {

double spread(std::span<const Signal> signals, const Neighbors& neighbors, int nearest,
              Stretch stretch) {
  // What rounding alone puts between two values. It keeps the logarithm finite on ties.
  WeightedMean rounding;
  for (const Signal& signal : signals) rounding += {std::pow(signal.resolution, 2) / 6, 1};

  std::vector<double> terms(neighbors.size());
  parallel_blocks(neighbors.size(), 64, [&](int begin, int end) {
    for (int query = begin; query < end; ++query) {
      const auto gap_to = [&](std::span<const Row> rows) {
        return kernels::mean_squared_gap(signals, neighbors.queries[query], rows, stretch);
      };
      const WeightedMean fine = gap_to(neighbors.of(query).first(nearest));
      WeightedMean coarse = gap_to(neighbors.of(query).subspan(nearest));
      coarse += fine;
      terms[query] =
          0.25 * std::log((fine.value() + rounding.value()) * (coarse.value() + rounding.value()));
    }
  });
  WeightedMean mean;
  for (const double term : terms) {
    if (!std::isnan(term)) mean += {term, 1};
  }
  return mean.value();
}

}  // namespace takens
