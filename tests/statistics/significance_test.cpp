#include "takens/statistics/significance.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "takens/series/rows.hpp"

namespace takens {
namespace {

TEST(Significance, RanksCountTheDataAndItsTies) {
  const std::vector<double> surrogates{1, 2, missing, 3};
  EXPECT_EQ(rank_p_value(4, surrogates), 0.25);
  EXPECT_EQ(rank_p_value(3, surrogates), 0.5);
  EXPECT_EQ(rank_p_value(0, surrogates), 1);
  EXPECT_TRUE(std::isnan(rank_p_value(missing, surrogates)));
}

TEST(Significance, TheTailIsLaplaces) {
  const std::vector<double> surrogates{1, 2, 3};
  EXPECT_DOUBLE_EQ(tail_p_value(2, surrogates), 0.5);
  EXPECT_DOUBLE_EQ(tail_p_value(2 + std::numbers::sqrt2, surrogates), std::exp(-2) / 2);
}

TEST(Significance, FalseDiscoveryRatesStepUp) {
  EXPECT_THAT(false_discovery_rates(std::vector{0.04, missing, 0.005, 0.9, 0.03}),
              testing::Pointwise(testing::NanSensitiveDoubleEq(),
                                 {0.04 * 4 / 3, missing, 0.02, 0.9, 0.04 * 4 / 3}));
}

}  // namespace
}  // namespace takens
