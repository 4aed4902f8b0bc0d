#include "analysis/diagnose/excerpt.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "takens/core/execution.hpp"
#include "takens/series/splits.hpp"

namespace takens {
namespace {

constexpr double learning_share = 0.75;

int widest_stride(const Embedding& embedding) {
  std::set<int> lags;
  for (const Coordinate& coordinate : embedding) lags.insert(coordinate.lag);
  int closest = largest_lag(embedding);
  for (auto lag = lags.begin(); std::next(lag) != lags.end(); ++lag) {
    closest = std::min(closest, *std::next(lag) - *lag);
  }
  return std::max(1, closest / 2);
}

std::vector<std::string> names_in(const Embedding& embedding) {
  std::vector<std::string> names;
  for (const Coordinate& coordinate : embedding) {
    if (std::ranges::count(names, coordinate.column) == 0) names.push_back(coordinate.column);
  }
  return names;
}

}  // namespace

ForecastRows Excerpt::forecast_rows(int horizon) const {
  std::vector<Axis> read = delay_points(series, embedding).axes;
  for (const Column& column : series.columns()) read.push_back({column.values, horizon});
  return {complete_rows(read, segments_within(series.segments(), {0, split})),
          complete_rows(read, segments_within(series.segments(), {split, series.rows()}))};
}

Row learning_rows(const Series& series) {
  const auto has_value = [&](Row row) {
    return std::ranges::any_of(
        series.columns(), [&](const Column& column) { return !std::isnan(column.values[row]); });
  };
  Row recorded = 0;
  for (Row row = 0; row < series.rows(); ++row) recorded += has_value(row) ? 1 : 0;
  Row end = 0;
  for (Row left = temporal_fold(recorded, learning_share).train.end; left > 0; ++end) {
    if (has_value(end)) --left;
  }
  return end;
}

Excerpt tested_excerpt(const Series& series, const Embedding& embedding, int size) {
  const int columns = std::clamp(static_cast<int>(names_in(embedding).size()), 2, 6);
  return excerpt_of(series, embedding, size / columns * 2);
}

Excerpt excerpt_of(const Series& series, const Embedding& embedding, int size) {
  const int stride = std::min(widest_stride(embedding), block_count(series.rows(), size));
  std::vector<Column> columns;
  for (const std::string& name : names_in(embedding)) columns.push_back({name, {}});
  const std::span<const double> first = series.values(columns.front().name);

  const Row split = learning_rows(series);
  const auto walk = [&](int step, double wanted) {
    Row row = split;
    for (; wanted > 0 && row + step >= 0 && row + step <= series.rows(); row += step) {
      if (!std::isnan(first[std::min(row, row + step)])) --wanted;
    }
    return row;
  };
  const RowRange rows{walk(-stride, learning_share * size),
                      walk(stride, (1 - learning_share) * size)};

  for (Column& column : columns) {
    const std::span<const double> values = series.values(column.name);
    for (Row row = rows.begin; row < rows.end; row += stride) column.values.push_back(values[row]);
  }
  const auto position = [&](Row row) { return block_count(row - rows.begin, stride); };
  std::vector<RowRange> segments;
  for (const RowRange segment : segments_within(series.segments(), rows)) {
    const RowRange kept{position(segment.begin), position(segment.end)};
    if (kept.size() > 0) segments.push_back(kept);
  }
  Embedding rounded = embedding;
  for (Coordinate& coordinate : rounded) coordinate.lag = (coordinate.lag + stride / 2) / stride;
  return {Series(std::move(columns), std::move(segments)), rounded, rows, stride, position(split)};
}

}  // namespace takens
