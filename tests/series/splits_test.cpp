#include "takens/series/splits.hpp"

#include <gmock/gmock.h>

#include <limits>

#include "takens/core/error.hpp"

namespace takens {
namespace {

using ::testing::ElementsAre;

TEST(Splits, OneFoldLeavesAGap) {
  EXPECT_EQ(temporal_fold(2500, 0.75, 15), (Fold{{0, 1875}, {1890, 2500}}));
  EXPECT_EQ(temporal_fold(7, 0.5), (Fold{{0, 3}, {3, 7}}));
  EXPECT_EQ(temporal_fold(7, 0.5, std::numeric_limits<int>::max()).test.size(), 0);
  EXPECT_THROW(temporal_fold(7, 1.5), InputError);
  EXPECT_THROW(temporal_fold(7, 0.5, -1), InputError);
}

TEST(Splits, FoldsRollOrExpand) {
  const FoldShape shape{.train_rows = 4, .test_rows = 3, .gap = 1};
  EXPECT_THAT(rolling_folds(13, shape), ElementsAre(Fold{{0, 4}, {5, 8}}, Fold{{3, 7}, {8, 11}}));
  EXPECT_THAT(expanding_folds(11, shape), ElementsAre(Fold{{0, 4}, {5, 8}}, Fold{{0, 7}, {8, 11}}));
  EXPECT_EQ(rolling_folds(13, {.train_rows = 4, .test_rows = 3, .stride = 1}).size(), 7);
  EXPECT_THROW(rolling_folds(7, shape), InputError);
}

TEST(Splits, SegmentsAreCutToARange) {
  const std::vector<RowRange> segments{{0, 5}, {5, 9}, {9, 20}};
  EXPECT_THAT(segments_within(segments, {5, 12}), ElementsAre(RowRange{5, 9}, RowRange{9, 12}));
}

}  // namespace
}  // namespace takens
