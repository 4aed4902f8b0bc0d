#include "series/dates.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "series/calendar.hpp"
#include "takens/core/text.hpp"

namespace takens {
namespace {

/// A run of digits, or the name of a month, which has none.
struct DatePart {
  int value = 0;
  int digits = 0;
};

DatePart take_digits(std::string_view& text, int most) {
  DatePart part;
  for (; part.digits < most && !text.empty() && is_digit(text.front()); ++part.digits) {
    part.value = 10 * part.value + (text.front() - '0');
    text.remove_prefix(1);
  }
  return part;
}

bool take(std::string_view& text, std::string_view start) {
  if (!text.starts_with(start)) return false;
  text.remove_prefix(start.size());
  return true;
}

constexpr bool is_date_separator(char letter) {
  return letter == '-' || letter == '/' || letter == '.' || letter == ',' || letter == ' ';
}

std::optional<DatePart> take_month_name(std::string_view& text) {
  static constexpr std::array<std::string_view, 12> months{
      "january", "february", "march",     "april",   "may",      "june",
      "july",    "august",   "september", "october", "november", "december"};
  const std::string word = lower_case(text.substr(0, text.find_first_of(" -/.,0123456789")));
  text.remove_prefix(word.size());
  for (int month = 0; month < 12 && word.size() >= 3; ++month) {
    if (months[month].starts_with(word)) return DatePart{month + 1, 0};
  }
  return {};
}

std::optional<double> day_from(DatePart year, DatePart month, DatePart day) {
  if ((year.digits != 2 && year.digits != 4) || month.digits > 2) return {};
  if (day.digits < 1 || day.digits > 2) return {};
  // The POSIX rule for years of two digits.
  if (year.digits == 2) year.value += year.value < 69 ? 2000 : 1900;
  return start_of({year.value, month.value, day.value});
}

std::optional<double> day_in_order(std::array<DatePart, 3> parts, DateOrder order) {
  const auto [first, second, third] = parts;
  if (first.digits == 4) return day_from(first, second, third);
  if (first.digits == 0) return day_from(third, first, second);
  if (order == DateOrder::ymd && third.digits != 4) return day_from(first, second, third);
  if (second.digits == 0 || order == DateOrder::dmy) return day_from(third, second, first);
  return order == DateOrder::mdy ? day_from(third, first, second) : std::nullopt;
}

std::optional<double> parse_day(std::string_view text, DateOrder order) {
  const std::string_view whole = text;
  std::array<DatePart, 3> parts;
  int count = 0;
  for (; count < 3 && !text.empty(); ++count) {
    if (count == 1 && parts[0].digits == 4 && text.size() == 2 && take(text, "Q")) {
      return start_of({parts[0].value, 3 * take_digits(text, 1).value - 2, 1});
    }
    const auto part = is_digit(text.front()) ? take_digits(text, 9) : take_month_name(text);
    if (!part) return {};
    parts[count] = *part;
    if (text.size() > 1 && is_date_separator(text.front())) text = trimmed(text.substr(1));
  }
  if (!text.empty()) return {};
  if (count == 3) return day_in_order(parts, order);
  // Without a slash or a name, 2024.01 is a number.
  const bool named = parts[0].digits == 0 || parts[1].digits == 0;
  const bool slashed = whole.find_first_of("-/") != std::string_view::npos;
  if (count != 2 || (!slashed && !named)) return {};
  if (parts[1].digits == 4) std::swap(parts[0], parts[1]);
  return parts[0].digits == 4 ? day_from(parts[0], parts[1], {1, 1}) : std::nullopt;
}

/// Seconds ahead of UTC.
std::optional<double> parse_zone(std::string_view text) {
  const bool named = take(text, "Z") || take(text, "UTC") || take(text, "GMT");
  if (named && text.empty()) return 0;
  const bool behind = take(text, "-");
  if (!behind && !take(text, "+")) return {};
  const DatePart hours = take_digits(text, 2);
  take(text, ":");
  const DatePart minutes = take_digits(text, 2);
  if (hours.digits == 0 || !text.empty()) return {};
  return (behind ? -60 : 60) * (60 * hours.value + minutes.value);
}

std::optional<Moment> parse_time_of_day(std::string_view text) {
  int hour = take_digits(text, 3).value;
  if (!take(text, ":")) return {};
  const DatePart minute = take_digits(text, 2);
  if (minute.digits == 0 || minute.value > 59) return {};
  double second = 0;
  if (take(text, ":")) {
    const DatePart whole = take_digits(text, 2);
    if (whole.digits == 0 || whole.value > 60) return {};
    second = whole.value;
    if (take(text, ".") || take(text, ",")) {
      const DatePart fraction = take_digits(text, 9);
      second += fraction.value / std::pow(10.0, fraction.digits);
      take_digits(text, 9);  // Finer than a nanosecond.
    }
  }
  text = trimmed(text);
  const bool afternoon = take(text, "PM") || take(text, "pm");
  if (afternoon || take(text, "AM") || take(text, "am")) {
    if (hour > 12) return {};
    hour = hour % 12 + (afternoon ? 12 : 0);
  }
  const auto offset = text.empty() ? 0 : parse_zone(trimmed(text));
  if (!offset) return {};
  return Moment{3600 * hour + 60 * minute.value + second - *offset, false, !text.empty()};
}

}  // namespace

std::optional<Moment> parse_moment(std::string_view cell, DateOrder order) {
  Moment moment;
  if (std::size_t time = cell.find(':'); time != std::string_view::npos) {
    while (time > 0 && is_digit(cell[time - 1])) --time;
    const auto of_day = parse_time_of_day(cell.substr(time));
    if (!of_day || time == 0) return of_day;
    moment = *of_day;
    cell = cell.substr(0, time);
    if (!cell.ends_with('T') && !cell.ends_with(' ') && !cell.ends_with('_')) return {};
    cell = trimmed(cell.substr(0, time - 1));
    if (cell.ends_with(',')) cell.remove_suffix(1);
  }
  const auto day = parse_day(cell, order);
  if (!day) return {};
  return Moment{*day + moment.seconds, true, moment.zoned};
}

std::optional<Moment> any_moment(std::string_view cell) {
  for (const DateOrder order : {DateOrder::dmy, DateOrder::mdy, DateOrder::ymd}) {
    if (const auto moment = parse_moment(cell, order)) return moment;
  }
  return {};
}

}  // namespace takens
