#include "takens/statistics/skill.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <vector>

#include "takens/core/error.hpp"
#include "takens/series/rows.hpp"

namespace takens {
namespace {

TEST(Skill, ScoresTheCompletePairs) {
  const std::vector<double> predicted{1, 2, missing, 3, 9};
  const std::vector<double> observed{2, 1, 5, 6, missing};
  EXPECT_NEAR(pearson(predicted, observed), 4 / std::sqrt(2 * 14), 1e-15);
  EXPECT_DOUBLE_EQ(rmse(predicted, observed), std::sqrt(11.0 / 3));
  EXPECT_DOUBLE_EQ(mae(predicted, observed), 5.0 / 3);
  EXPECT_THROW(rmse(predicted, std::vector<double>{1}), InputError);
}

TEST(Skill, AConstantHasNoCorrelation) {
  EXPECT_TRUE(std::isnan(pearson(std::vector{0.1, 0.1, 0.1}, std::vector{1.0, 2.0, 4.0})));
}

TEST(Skill, DivergenceCountsAnEmptyBinAsHalfAPrediction) {
  // Bins of width 0.5 hold 2, 0 and 2 predictions, and 1, 2 and 1 observations.
  EXPECT_NEAR(
      histogram_divergence(std::vector{0.0, 0.0, 1.0, 1.0}, std::vector{0.0, 0.6, 0.6, 1.0}),
      0.5 * std::log(0.25 / (2 / 4.5)) + 0.5 * std::log(0.5 / (0.5 / 4.5)), 1e-15);
}

}  // namespace
}  // namespace takens
