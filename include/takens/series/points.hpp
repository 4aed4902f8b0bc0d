#pragma once

#include <span>
#include <vector>

#include "takens/series/rows.hpp"

namespace takens {

/// One axis of a state space: a column, read `offset` rows away. It does not own the values.
struct Axis {
  std::span<const double> values;
  int offset = 0;

  double operator[](Row row) const { return values[row + offset]; }
};

/// Vectors in a state space, read in place: the one at `row` is (axes[0][row], axes[1][row], ...).
struct Points {
  std::vector<Axis> axes;
  std::vector<Row> rows;

  int dimension() const { return static_cast<int>(axes.size()); }
  int size() const { return static_cast<int>(rows.size()); }
};

/// How many rows of its own segment must lie before and after a row.
struct Margin {
  int before = 0;
  int after = 0;

  bool fits(Row row, RowRange segment) const {
    return row - segment.begin >= before && segment.end - row > after;
  }
  bool operator==(const Margin&) const = default;
};

/// The rows, in order, that have `margin` and at which every axis has a value inside the segment.
std::vector<Row> complete_rows(std::span<const Axis> axes, std::span<const RowRange> segments,
                               Margin margin = {});
/// The same among a sample of rows, in a time that does not grow with the series.
std::vector<Row> complete_rows(std::span<const Axis> axes, std::span<const RowRange> segments,
                               Margin margin, std::vector<Row> sample);

/// At most `count` of `rows`, evenly spread.
std::vector<Row> evenly_thinned(std::vector<Row> rows, int count);

/// The segment that holds `row`. No segments at all stand for one without an end.
RowRange segment_of(Row row, std::span<const RowRange> segments);

/// Summed in the order of the axes, as the neighbour search does.
inline double squared_distance(std::span<const Axis> axes, Row first, Row second) {
  double sum = 0;
  for (const Axis& axis : axes) {
    const double difference = axis[first] - axis[second];
    sum += difference * difference;
  }
  return sum;
}

}  // namespace takens
