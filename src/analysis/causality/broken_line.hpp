#pragma once

#include <span>
#include <vector>

#include "takens/series/series.hpp"

namespace takens::causality {

/// Least-squares lines against time, each over a stretch of rows of its own. They need not meet, so
/// they follow a step as well as a curve. It starts as one line.
class BrokenLine {
 public:
  /// `values` may have missing ones. It must outlive this.
  BrokenLine(std::span<const double> values, const TimeAxis& time);

  /// Breaks the piece that gains most by it, and moves each break to its best row.
  void add_break();
  /// At every row.
  std::vector<double> fitted() const;

 private:
  struct Sums;
  struct Break {
    Row row = 0;
    double gain = 0;  ///< In the sum of squares.
  };

  Sums sums(Row begin, Row end) const;
  Break best_break(Row begin, Row end) const;

  std::span<const double> values_;
  std::vector<double> times_;
  /// The first row of each piece, and then the number of rows.
  std::vector<Row> bounds_;
};

}  // namespace takens::causality
