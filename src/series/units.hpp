#pragma once

#include <string_view>

namespace takens {

inline constexpr double seconds_per_day = 86400;
inline constexpr double seconds_per_year = 365.2425 * seconds_per_day;

struct TimeUnit {
  std::string_view name;
  double seconds;
  /// In lower case, with spaces between them.
  std::string_view spellings;
};

/// The unit that `spelling` stands for in any letter case, or null.
const TimeUnit* find_time_unit(std::string_view spelling);

}  // namespace takens
