#pragma once

namespace takens {

/// A mean that is kept as its two sums, so that parts can be added.
struct WeightedMean {
  double sum = 0;
  double weight = 0;

  /// NaN without any term.
  double value() const { return sum / weight; }

  WeightedMean& operator+=(const WeightedMean& other) {
    sum += other.sum;
    weight += other.weight;
    return *this;
  }
};

}  // namespace takens
