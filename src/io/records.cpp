#include "io/records.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>

#include "io/formula.hpp"
#include "takens/core/text.hpp"
#include "takens/series/limits.hpp"
#include "takens/series/rows.hpp"

namespace takens {
namespace {

constexpr bool ends_line(char letter) { return letter == '\n' || letter == '\r'; }

/// The length of the quoted text at the start of `text`, or 0 if its quote is not closed.
std::size_t quoted_length(std::string_view text) {
  for (std::size_t at = 1; (at = text.find('"', at)) != std::string_view::npos; at += 2) {
    if (!text.substr(at + 1).starts_with('"')) return at + 1;
  }
  return 0;
}

}  // namespace

std::size_t Record::filled() const {
  std::size_t count = cells.size();
  while (count > 0 && bare(cells[count - 1]).empty()) --count;
  return count;
}

std::size_t comment_mark(std::string_view line) {
  if (line.starts_with("//")) return 2;
  if (line.starts_with("```")) return 3;
  if (line.starts_with('%')) return 1;
  if (!line.starts_with('#')) return 0;
  // A spreadsheet's error is a cell.
  const std::string_view word = line.substr(0, line.substr(0, 8).find_first_of("!?,;| \t\r\n"));
  return is_among(word, "#N/A #DIV/0 #VALUE #REF #NUM #NAME #NULL") ? 0 : 1;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line(text.begin(), std::ranges::find_if(text, ends_line));
  text.remove_prefix(line.size());
  if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  return line;
}

void Records::skip_blanks() {
  while (rest_.starts_with(' ') || (rest_.starts_with('\t') && delimiter_ != '\t')) {
    rest_.remove_prefix(1);
  }
}

void Records::skip_line() {
  take_line(rest_);
  ++line_;
}

bool Records::ends_cell(char letter) const {
  return letter == delimiter_ || ends_line(letter) || (letter == '\t' && delimiter_ == ' ');
}

std::string_view Records::take_cell() {
  std::size_t length = rest_.starts_with('"') ? quoted_length(rest_) : 0;
  if (length > 0) {
    const std::size_t next = delimiter_ == ' ' ? length : rest_.find_first_not_of(' ', length);
    // A quote that does not enclose the whole cell is plain text.
    if (next < rest_.size() && !ends_cell(rest_[next])) length = 0;
    for (std::string_view inside = rest_.substr(0, length); take_line(inside), !inside.empty();)
      ++line_;
  }
  while (length < rest_.size() && !ends_cell(rest_[length])) ++length;
  const std::string_view cell = rest_.substr(0, length);
  rest_.remove_prefix(length);
  return trimmed(cell);
}

/// Parsing a number finds its end too, so most cells are gone over only once.
void Records::add_cell(Record& record) {
  const char* const first = rest_.data();
  const char* const last = first + rest_.size();
  double number = missing;
  const auto [end, error] = fast_float::from_chars_advanced(
      first, last, number, fast_float::parse_options(fast_float::chars_format::general, mark_));
  if (error == std::errc() && mark_ != delimiter_ && (end == last || ends_cell(*end))) {
    record.cells.emplace_back(first, end);
    record.numbers.push_back(number);
    rest_ = {end, last};
  } else {
    record.cells.push_back(take_cell());
    record.numbers.push_back(missing);
  }
}

bool Records::next(Record& record) {
  for (;; skip_line()) {
    if (rest_.size() <= beyond_) return false;
    skip_blanks();
    if (!rest_.empty() && !ends_line(rest_[0]) && comment_mark(rest_) == 0) break;
  }
  record.line = line_;
  record.cells.clear();
  record.numbers.clear();
  while (true) {
    add_cell(record);
    if (record.cells.size() > max_columns) require_within_limits(1, record.cells.size());
    if (delimiter_ == ' ') skip_blanks();
    if (rest_.empty() || ends_line(rest_[0])) break;
    if (delimiter_ != ' ') rest_.remove_prefix(1);
    skip_blanks();
  }
  skip_line();
  return true;
}

std::string_view bare(std::string_view cell) {
  return is_quoted(cell) ? trimmed(cell.substr(1, cell.size() - 2)) : cell;
}

std::string text_of(std::string_view cell) {
  const std::string_view inside = bare(cell);
  std::string text;
  text.reserve(inside.size());
  for (std::size_t at = 0; at < inside.size(); ++at) {
    text += inside[at];
    if (inside[at] == '"' && is_quoted(cell) && inside.substr(at).starts_with("\"\"")) ++at;
  }
  if (text.starts_with('\'') && needs_apostrophe(text)) text.erase(0, 1);
  return text;
}

}  // namespace takens
