#pragma once

#include <optional>
#include <string>
#include <vector>

#include "series/sheet.hpp"

namespace takens {

/// A column, or several, that tells the time of each row.
struct Clock {
  enum class Kind {
    time,     ///< Rises as time passes.
    age,      ///< Falls as time passes.
    counter,  ///< Shows steps and gaps, but not which way time runs.
  };

  Kind kind = Kind::time;
  /// Dates have no unit yet: their times are seconds from the start of 1970.
  TimeAxis axis;
  std::vector<double> times;
  std::vector<Field*> sources;
};

/// Gives every column that is a date, a calendar field, a clock or a counter its role, and returns
/// the best clock among them.
std::optional<Clock> find_clock(Sheet& sheet, const ReadOptions& options);

inline constexpr std::string_view calendar_role = "a calendar field";

/// Dates from one column, with the time of day from others, or from columns such as year, month
/// and day. Gives calendar fields their role.
std::optional<Clock> calendar_clock(Sheet& sheet, Field* dates);

/// Whether all numbers of a field are dates such as 20240131, which `calendar_clock` takes too.
bool holds_packed_dates(const Field& field);

/// The segments of the rows and their time axis.
struct Timeline {
  std::vector<RowRange> segments;
  TimeAxis axis;
};

/// Cuts the recordings at gaps in `sheet.times`, which rise. Throws InputError at an uneven step.
Timeline even_timeline(Sheet& sheet, const Clock& clock);

/// Interpolates `columns` to an even step.
Timeline resample(std::vector<Column>& columns, Sheet& sheet, const Clock& clock,
                  std::string_view step);

/// The axis of dates that are `seconds` apart, in the largest of day, h, min and s that fits.
TimeAxis dated_axis(TimeAxis axis, double seconds);

/// The axis of dates that are calendar `months` apart.
TimeAxis monthly_axis(TimeAxis axis, double months);

}  // namespace takens
