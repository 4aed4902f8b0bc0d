#pragma once

#include <string>
#include <vector>

#include "takens/series/rows.hpp"

namespace takens {

/// Whether times are dates, and if so whether they came with a time zone.
enum class Calendar { none, local, utc };

/// The even clock of a series.
struct TimeAxis {
  struct Start {
    Row row = 0;
    double time = 0;
  };

  /// The column that the times came from. Empty where time is only the row number.
  std::string name;
  /// The time from one row to the next, in `unit`. Positive.
  double step = 1;
  /// As in "s" or "month". Empty where it is not known.
  std::string unit;
  /// Dates count `unit` (s, min, h, day, month or year) from the start of 1970.
  Calendar calendar = Calendar::none;
  /// Times are ages, which fall from row to row.
  bool falls = false;
  /// The time at the first row of each segment. With none, times start at 0 and row numbers at 1.
  std::vector<Start> starts;

  bool known() const { return !name.empty(); }

  /// The time of `row`, which may lie past the last one.
  double at(Row row) const;
  /// The same as text: a number, or an ISO 8601 date as in "2021-05" or "2021-05-17T06:30:00".
  std::string text_at(Row row) const;
  /// The time that `rows` steps take, as in "0.18 s" or "3 months". Empty where it is not known.
  std::string duration(double rows) const;
};

}  // namespace takens
