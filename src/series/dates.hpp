#pragma once

#include <optional>
#include <string_view>

namespace takens {

enum class DateOrder { dmy, mdy, ymd };

/// A date, a time of day, or both.
struct Moment {
  /// From the start of 1970, in UTC if `zoned`; from midnight without a date.
  double seconds = 0;
  bool dated = false;
  bool zoned = false;
};

/// Reads ISO 8601 and forms such as 31/01/2024 6:30 PM, 31 Jan 2024, 2024-01, 2024Q1 and 06:30:15.
/// `order` matters only where neither a leading year nor the name of a month settles it.
std::optional<Moment> parse_moment(std::string_view cell, DateOrder order);

/// The same in the first order that works.
std::optional<Moment> any_moment(std::string_view cell);

}  // namespace takens
