#pragma once

#include <string>

#include "takens/series/table.hpp"

namespace takens {

/// What the name and the unit of a column say about its being a clock.
struct TimeName {
  enum class Claim {
    none,
    index,    ///< As "index" or "sample".
    likely,   ///< As "t", "age" or "days", which also name signals.
    certain,  ///< As "time", "Time (s)" or "date".
  };

  Claim claim = Claim::none;
  /// It counts time before the present.
  bool age = false;
  std::string unit;
};

TimeName read_time_name(const TableColumn& column);

}  // namespace takens
