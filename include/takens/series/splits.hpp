#pragma once

#include <optional>
#include <span>
#include <vector>

#include "takens/series/rows.hpp"

namespace takens {

/// Earlier rows to learn from, and later rows to test on.
struct Fold {
  RowRange train;
  RowRange test;

  bool operator==(const Fold&) const = default;
};

/// The first floor(rows * train_share) rows, and the rest after `gap` rows. Either may be empty.
Fold temporal_fold(Row rows, double train_share, int gap = 0);

/// The first of a sequence of folds, and how it moves on.
struct FoldShape {
  int train_rows = 0;
  int test_rows = 0;
  int gap = 0;
  /// By default `test_rows`, so that no row is tested twice.
  std::optional<int> stride;
};

/// Every whole fold in `rows` rows, with a training window that moves along.
std::vector<Fold> rolling_folds(Row rows, const FoldShape& shape);
/// The same test rows, trained on everything from row 0 up to the gap.
std::vector<Fold> expanding_folds(Row rows, const FoldShape& shape);

/// Leaves the first half of the rising `rows` as a library, and returns those that follow it after
/// a gap of `gap` rows.
std::vector<Row> split_off_queries(std::vector<Row>& rows, int gap);

/// The parts of `segments` inside `range`. Vectors and targets in them read no row outside it.
std::vector<RowRange> segments_within(std::span<const RowRange> segments, RowRange range);

}  // namespace takens
