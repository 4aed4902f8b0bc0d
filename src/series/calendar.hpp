#pragma once

#include <optional>
#include <string>

namespace takens {

// Instants are seconds from the start of 1970, in the Gregorian calendar.

struct CivilDate {
  int year = 1970;
  int month = 1;
  int day = 1;
};

/// The instant at which a day begins. None where the years 0 to 9999 have no such day.
std::optional<double> start_of(CivilDate date);

/// The day that holds an instant.
CivilDate date_of(double instant);

/// Calendar months from the start of 1970, with the part of the last one that has passed.
double months_at(double instant);

/// As in "2021-05-17T06:30:00.25", or only the day unless `with_time`.
std::string iso_text(double instant, bool with_time);

}  // namespace takens
