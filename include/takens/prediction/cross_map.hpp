#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "takens/core/random.hpp"
#include "takens/neighbors/nearest.hpp"

namespace takens {

/// Simplex estimates of `target` from the states of another variable (Sugihara et al. 2012). Skill
/// is evidence that the target drives that variable. No vector or target may be missing.
struct CrossMap {
  Points library;
  /// On the library's axes, in rising order.
  std::vector<Row> queries;
  Axis target;
  NeighborRule rule;

  Neighbors neighbors() const;
  /// Pearson's ρ of the estimates. NaN where it is not defined.
  double skill() const;
  /// The same with `size` rows of the library, drawn without replacement.
  CrossMap with_random_library(int size, Random& random) const;
};

/// Every row of `segments` with a whole vector and target is in the library and a query.
CrossMap leave_one_out(std::vector<Axis> axes, Axis target, const NeighborRule& rule,
                       Margin margin = {});

/// ρ over random libraries of each size.
struct ConvergenceCurve {
  std::vector<int> sizes;
  std::vector<double> mean;
  std::vector<double> deviation;
};

/// Up to `count` sizes that grow by one factor from the smallest useful library to the whole.
std::vector<int> library_sizes(const CrossMap& map, int count = 10);

/// Throws InputError for a size that the library does not have.
ConvergenceCurve random_library_curve(const CrossMap& map, std::span<const int> sizes, int samples,
                                      std::uint64_t seed);

/// ρ on the first rows of the series alone, and the rule of Kraemer et al. (2022).
struct PrefixCurve {
  std::vector<int> sizes;
  std::vector<double> rho;
  double slope = 0;  ///< Of the least-squares line, per row.

  bool passes() const { return slope > 0 && rho.back() > 0.2; }
};

/// The paper's 46 even steps from a tenth of `rows` to all.
std::vector<int> prefix_sizes(Row rows);

/// Within each prefix, up to `max_queries` rows of the library are the queries.
PrefixCurve prefix_curve(const CrossMap& map, std::span<const int> sizes, int max_queries);

}  // namespace takens
