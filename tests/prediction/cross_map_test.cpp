#include "takens/prediction/cross_map.hpp"

#include <gmock/gmock.h>

#include "support/brute_force.hpp"
#include "takens/prediction/local_models.hpp"
#include "takens/statistics/skill.hpp"

namespace takens {
namespace {

TEST(RandomLibraryCurve, EqualsABruteForceSearchOfEveryLibrary) {
  constexpr int samples = 30;
  constexpr std::uint64_t seed = 5;
  const std::vector<RowRange> whole{{0, 420}};
  const std::vector<int> sizes{6, 18, 24, 100, 400};
  for (const double rounding : {0.0, 0.1}) {
    Random source(1);
    const auto values = test::random_values(source, 420, rounding, 0);
    CrossMap map = leave_one_out({{values}, {values, -1}}, {values, -2}, {3, 4, whole});
    map.queries = evenly_thinned(map.queries, 60);
    const ConvergenceCurve curve = random_library_curve(map, sizes, samples, seed);

    for (std::size_t index = 0; index < sizes.size(); ++index) {
      double sum = 0;
      for (int sample = 0; sample < samples; ++sample) {
        Random random(seed, static_cast<std::uint64_t>(sizes[index]) << 32U | sample);
        Points library = map.with_random_library(sizes[index], random).library;
        std::ranges::sort(library.rows);
        const Neighbors found =
            test::brute_force_nearest(library, {library.axes, map.queries}, map.rule);
        sum += pearson(simplex_mean(found, library.axes, map.target),
                       observed_values(found, map.target));
      }
      EXPECT_NEAR(curve.mean[index], sum / samples, 1e-12) << sizes[index];
    }
  }
}

}  // namespace
}  // namespace takens
