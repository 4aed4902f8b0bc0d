#include "takens/series/points.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

namespace takens {
namespace {

Margin with_room_for(std::span<const Axis> axes, Margin margin) {
  for (const Axis& axis : axes) {
    margin.before = std::max(margin.before, -axis.offset);
    margin.after = std::max(margin.after, axis.offset);
  }
  return margin;
}

std::vector<Row> with_values(std::span<const Axis> axes, std::vector<Row> rows) {
  for (const Axis& axis : axes) {
    std::erase_if(rows, [&](Row row) { return std::isnan(axis[row]); });
  }
  return rows;
}

}  // namespace

std::vector<Row> complete_rows(std::span<const Axis> axes, std::span<const RowRange> segments,
                               Margin margin) {
  margin = with_room_for(axes, margin);
  std::vector<Row> rows;
  for (const RowRange segment : segments) {
    const auto count = std::int64_t{segment.size()} - margin.before - margin.after;
    if (count <= 0) continue;
    rows.resize(rows.size() + count);
    std::iota(rows.end() - count, rows.end(), segment.begin + margin.before);
  }
  return with_values(axes, std::move(rows));
}

std::vector<Row> complete_rows(std::span<const Axis> axes, std::span<const RowRange> segments,
                               Margin margin, std::vector<Row> sample) {
  margin = with_room_for(axes, margin);
  std::erase_if(sample, [&](Row row) { return !margin.fits(row, segment_of(row, segments)); });
  return with_values(axes, std::move(sample));
}

std::vector<Row> evenly_thinned(std::vector<Row> rows, int count) {
  if (std::ssize(rows) <= count) return rows;
  for (int index = 0; index < count; ++index) rows[index] = rows[index * rows.size() / count];
  rows.resize(count);
  return rows;
}

RowRange segment_of(Row row, std::span<const RowRange> segments) {
  if (segments.empty()) return {0, std::numeric_limits<Row>::max()};
  return *std::ranges::upper_bound(segments.first(segments.size() - 1), row, {}, &RowRange::end);
}

}  // namespace takens
