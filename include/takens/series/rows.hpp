#pragma once

#include <cstdint>
#include <limits>

namespace takens {

/// A position in a series, counted from 0.
using Row = std::int32_t;

/// How a missing value is stored.
inline constexpr double missing = std::numeric_limits<double>::quiet_NaN();

/// The rows begin .. end - 1.
struct RowRange {
  Row begin = 0;
  Row end = 0;

  Row size() const { return end - begin; }
  bool contains(Row row) const { return begin <= row && row < end; }
  bool operator==(const RowRange&) const = default;
};

}  // namespace takens
