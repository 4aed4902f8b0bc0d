#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "takens/series/embedding.hpp"

namespace takens {

/// The state space of one embedding: its library, and for each origin a trail of its own that
/// holds the past and takes the forecast. Values are in standard deviations of the library.
class ForecastSpace {
 public:
  /// column[t + offset], where column 0 is the target.
  struct Cell {
    int column;
    int offset;

    bool operator==(const Cell&) const = default;
  };

  /// A value that a trail lacks. Until it is filled, a straight line crosses it.
  struct Hole {
    int column;
    Row row;
  };

  ForecastSpace(const Series& series, std::string_view target, const Embedding& embedding,
                RowRange library, std::span<const Row> origins, int steps,
                std::optional<Row> holes_of = {});

  /// How many values a trail has at most, where the largest lag is `span`.
  static int longest_trail(int span, int steps);

  const std::vector<Cell>& coordinates() const { return coordinates_; }
  int longest_segment() const;
  /// A column's values here are this multiple of the series'.
  double factor(int column) const { return columns_[column].factor; }

  Axis axis(Cell cell) const { return {columns_[cell.column].library, cell.offset}; }
  /// The library's complete vectors that have a value in each of `outputs`, and `room` more rows
  /// in their segment.
  Points library(std::span<const Cell> outputs, int room = 0) const;
  /// The vector of each origin, `step` rows later.
  Points queries(int step) const;

  /// Those since the last complete vector of each origin, in rounds that have at most one for each.
  /// Older ones come first.
  const std::vector<std::vector<Hole>>& holes() const { return holes_; }
  Points queries_before(std::span<const Hole> holes) const;
  void fill(Hole hole, double value) { columns_[hole.column].trails[hole.row] = value; }

  /// Puts one value per origin in `cell` of those vectors.
  void write(Cell cell, int step, std::span<const double> values);
  /// Keeps `values` near the library's range of `column`.
  void confine(int column, std::span<double> values) const;

 private:
  struct ScaledColumn {
    double factor;
    double lowest;
    double highest;
    std::vector<double> library;
    std::vector<double> trails;
  };

  struct Past;

  ScaledColumn scaled(const Column& column, RowRange library, std::span<const Past> pasts) const;
  void find_holes(std::span<const Column* const> used, std::span<const Past> pasts);
  Points trail_points() const;
  Row origin_row(int origin) const { return origin * trail_length_ + past_length_ - 1; }

  std::vector<RowRange> segments_;
  std::vector<Cell> coordinates_;
  int span_;
  int past_length_ = 0;
  int trail_length_ = 0;
  int origins_;
  std::vector<ScaledColumn> columns_;
  std::vector<std::vector<Hole>> holes_;
};

}  // namespace takens
