#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "series/calendar.hpp"
#include "series/clock.hpp"
#include "series/steps.hpp"
#include "series/units.hpp"
#include "takens/core/text.hpp"

namespace takens {
namespace {

struct CalendarFields {
  Field* year = nullptr;
  Field* quarter = nullptr;
  Field* month = nullptr;
  Field* day = nullptr;
  Field* day_of_year = nullptr;
  Field* hour = nullptr;
  Field* minute = nullptr;
  Field* second = nullptr;
  Field* time_of_day = nullptr;
};

bool holds_counts(const Field& field, double lowest, double highest) {
  return field.kind == Field::Kind::numbers && whole_within(field.numbers, lowest, highest) &&
         !std::ranges::all_of(field.numbers, [](double x) { return std::isnan(x); });
}

CalendarFields fields_by_name(Sheet& sheet) {
  const auto find = [&](std::string_view names, double lowest, double highest) -> Field* {
    for (Field& field : sheet.fields) {
      if (is_among(lower_case(field.name), names) && holds_counts(field, lowest, highest)) {
        return &field;
      }
    }
    return nullptr;
  };
  CalendarFields found{.year = find("year yr yyyy yy", 0, 9999),
                       .quarter = find("quarter qtr", 1, 4),
                       .month = find("month mon mo mm", 1, 12),
                       .day = find("day dy dd", 1, 31),
                       .day_of_year = find("doy dayofyear day_of_year yday day", 1, 366),
                       .hour = find("hour hr hh", 0, 24)};
  // Short names mean other things too: min a minimum, hr a heart rate, mm rainfall.
  if (found.year == nullptr) {
    found.month = find("month", 1, 12);
    found.hour = find("hour", 0, 24);
  }
  if (found.hour != nullptr) found.minute = find("minute min mn", 0, 59);
  if (found.minute != nullptr) found.second = find("second sec ss", 0, 60);
  return found;
}

/// Without a header: years in the first column, then each field that counts within the one before.
CalendarFields fields_by_position(Sheet& sheet) {
  CalendarFields found;
  std::vector<Field>& fields = sheet.fields;
  if (fields.size() < 3 || !holds_counts(fields[0], 1000, 2999)) return found;
  struct Level {
    Field** field;
    double lowest;
    double highest;
  };
  const std::array<Level, 4> levels{
      {{&found.month, 1, 12}, {&found.day, 1, 31}, {&found.hour, 0, 24}, {&found.minute, 0, 59}}};
  std::vector<double> coarse = fields[0].numbers;
  for (std::size_t index = 1; index <= levels.size() && index + 1 < fields.size(); ++index) {
    const auto [field, lowest, highest] = levels[index - 1];
    const StepCounts before = count_steps(coarse, sheet.recordings);
    if (before.stays < before.moves() || !holds_counts(fields[index], lowest, highest)) break;
    for (Row row = 0; row < sheet.rows(); ++row) {
      coarse[row] = 100 * coarse[row] + fields[index].numbers[row];
    }
    if (!count_steps(coarse, sheet.recordings).one_way(0.95)) break;
    *field = &fields[index];
  }
  if (found.month != nullptr) found.year = fields.data();
  return found;
}

double value_or(const Field* field, Row row, double otherwise) {
  return field != nullptr ? field->numbers[row] : otherwise;
}

/// Fills in the days of `clock` from a year and what divides it.
void add_days(Clock& clock, const CalendarFields& from, const Sheet& sheet) {
  const bool by_day_of_year =
      from.day_of_year != nullptr && (from.month == nullptr || from.day == nullptr);
  clock.sources = {from.year, from.quarter, from.month,
                   by_day_of_year ? from.day_of_year : from.day};
  std::erase(clock.sources, nullptr);
  for (Row row = 0; row < sheet.rows(); ++row) {
    const double year = from.year->numbers[row];
    const double month = value_or(from.month, row, 3 * value_or(from.quarter, row, 1) - 2);
    const double day = from.month != nullptr ? value_or(from.day, row, 1) : 1;
    if (std::isnan(year + month + day)) {
      clock.times.push_back(missing);
    } else if (by_day_of_year) {
      clock.times.push_back(*start_of({static_cast<int>(year), 1, 1}) +
                            (from.day_of_year->numbers[row] - 1) * seconds_per_day);
    } else {
      const CivilDate date{static_cast<int>(year), static_cast<int>(month), static_cast<int>(day)};
      clock.times.push_back(start_of(date).value_or(missing));
    }
  }
}

void add_time_of_day(Clock& clock, const CalendarFields& from) {
  const auto past_midnight = [](double time) {
    return std::abs(std::fmod(time, seconds_per_day)) > 0;
  };
  if (std::ranges::any_of(clock.times, past_midnight)) return;
  const auto add = [&](Field* field, double seconds) {
    if (field == nullptr) return;
    clock.sources.push_back(field);
    for (Row row = 0; row < std::ssize(clock.times); ++row) {
      clock.times[row] += seconds * field->numbers[row];
    }
  };
  add(from.time_of_day, 1);
  if (from.time_of_day != nullptr) return;
  add(from.hour, 3600);
  add(from.minute, 60);
  add(from.second, 1);
}

/// The instant of a number such as 202401, 20240131 or 20240131063000.
std::optional<double> unpacked(double packed) {
  if (packed < 1e6) packed = 100 * packed + 1;
  if (packed < 1e8) packed *= 1e4;
  if (packed < 1e12) packed *= 100;
  if (packed < 1500e10 || packed > 2200e10) return {};
  const auto digits = static_cast<std::int64_t>(packed);
  const auto pair = [&](std::int64_t place) { return static_cast<int>(digits / place % 100); };
  const auto day =
      start_of({static_cast<int>(digits / 10'000'000'000), pair(100'000'000), pair(1'000'000)});
  if (!day || pair(10'000) > 23 || pair(100) > 59 || pair(1) > 59) return {};
  return *day + 3600 * pair(10'000) + 60 * pair(100) + pair(1);
}

}  // namespace

bool holds_packed_dates(const Field& field) {
  return holds_counts(field, 1e5, 1e14) && std::ranges::all_of(field.numbers, [](double value) {
           return std::isnan(value) || unpacked(value);
         });
}

std::optional<Clock> calendar_clock(Sheet& sheet, Field* dates) {
  const bool has_header = std::ranges::any_of(sheet.fields, &Field::named);
  CalendarFields found = has_header ? fields_by_name(sheet) : fields_by_position(sheet);
  for (Field* field : {found.year, found.quarter, found.month, found.day, found.day_of_year,
                       found.hour, found.minute, found.second}) {
    if (field != nullptr && field->role.empty()) field->role = calendar_role;
  }
  const auto of_day = std::ranges::find(sheet.fields, Field::Kind::times_of_day, &Field::kind);
  if (of_day != sheet.fields.end()) found.time_of_day = &*of_day;

  Clock clock{.axis = {.name = "date", .calendar = Calendar::local}};
  if (dates != nullptr) {
    clock.axis.name = dates->name;
    clock.sources = {dates};
    clock.times = dates->numbers;
    if (dates->kind == Field::Kind::dates) {
      clock.axis.calendar = dates->calendar;
    } else {
      for (double& time : clock.times) time = std::isnan(time) ? time : *unpacked(time);
    }
  } else if (found.year != nullptr &&
             (found.month != nullptr || found.quarter != nullptr || found.day_of_year != nullptr)) {
    add_days(clock, found, sheet);
  } else {
    return {};
  }
  add_time_of_day(clock, found);
  return clock;
}

}  // namespace takens
