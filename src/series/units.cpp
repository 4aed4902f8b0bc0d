#include "series/units.hpp"

#include <array>
#include <string>

#include "takens/core/text.hpp"

namespace takens {

const TimeUnit* find_time_unit(std::string_view spelling) {
  static constexpr std::array<TimeUnit, 12> units{{
      {"ns", 1e-9, "ns nanoseconds"},
      {"µs", 1e-6, "us µs μs usec microseconds"},
      {"ms", 1e-3, "ms msec millis milliseconds"},
      {"s", 1, "s sec secs second seconds"},
      {"min", 60, "min mins minute minutes"},
      {"h", 3600, "h hr hrs hour hours"},
      {"day", seconds_per_day, "d day days"},
      {"week", 7 * seconds_per_day, "w wk week weeks"},
      {"month", seconds_per_year / 12, "mo mon month months"},
      {"year", seconds_per_year, "y yr yrs year years"},
      {"ka", 1e3 * seconds_per_year, "ka ky kyr kyrs"},
      {"Ma", 1e6 * seconds_per_year, "ma my myr myrs"},
  }};
  const std::string lower = lower_case(spelling);
  for (const TimeUnit& unit : units) {
    if (is_among(lower, unit.spellings)) return &unit;
  }
  return nullptr;
}

}  // namespace takens
