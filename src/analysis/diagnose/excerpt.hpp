#pragma once

#include "takens/series/embedding.hpp"

namespace takens {

/// The rows whose vector and future are complete, before and after a split.
struct ForecastRows {
  std::vector<Row> library;
  std::vector<Row> queries;
};

/// A bounded part of a series, on which a long one is judged.
struct Excerpt {
  /// The embedding's columns at every `stride`-th of `rows`.
  Series series;
  /// With its lags rounded to the stride.
  Embedding embedding;
  RowRange rows;
  int stride = 1;
  /// The rows of `series` before this one lie in the first three quarters of the whole.
  Row split = 0;

  ForecastRows forecast_rows(int horizon) const;
};

/// The first three quarters, not counting rows that are empty.
Row learning_rows(const Series& series);

/// About `size` rows that have values, three quarters of them just before the last quarter of
/// `series` and the rest at its start. Rows are skipped only as far as lags stay distinct.
Excerpt excerpt_of(const Series& series, const Embedding& embedding, int size);

/// The same for the test of nonlinearity. Each column needs surrogates, so many get fewer rows.
Excerpt tested_excerpt(const Series& series, const Embedding& embedding, int size);

}  // namespace takens
