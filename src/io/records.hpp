#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace takens {

/// One row of delimited text. Its cells are trimmed, and keep their quotes.
struct Record {
  int line = 0;
  std::vector<std::string_view> cells;
  /// The value of each cell that is a plain number, and NaN for the others.
  std::vector<double> numbers;

  /// The number of cells up to the last one that is not empty.
  std::size_t filled() const;
};

/// The delimiter of a table with one column.
inline constexpr char no_delimiter = '\n';

/// Splits text into records, passing over blank lines and comments. A space as the delimiter
/// stands for any run of spaces and tabs.
class Records {
 public:
  /// Gives the records that begin in the first `length` bytes. Numbers have the decimal `mark`.
  Records(std::string_view text, char delimiter, char mark = '.',
          std::size_t length = std::string_view::npos)
      : rest_(text),
        beyond_(text.size() - std::min(length, text.size())),
        delimiter_(delimiter),
        mark_(mark) {}

  /// False at the end of the text.
  bool next(Record& record);
  std::size_t bytes_left() const { return rest_.size(); }
  int lines_read() const { return line_ - 1; }

 private:
  void skip_blanks();
  void skip_line();
  bool ends_cell(char letter) const;
  std::string_view take_cell();
  void add_cell(Record& record);

  std::string_view rest_;
  std::size_t beyond_;
  char delimiter_;
  char mark_;
  int line_ = 1;
};

/// The length of the mark that makes a line a comment, or 0.
std::size_t comment_mark(std::string_view line);

/// Takes the first line, without its ending, off `text`.
std::string_view take_line(std::string_view& text);

constexpr bool is_quoted(std::string_view cell) {
  return cell.size() >= 2 && cell.front() == '"' && cell.back() == '"';
}

/// What stands between the quotes of a cell, trimmed.
std::string_view bare(std::string_view cell);

/// The text that a cell stands for.
std::string text_of(std::string_view cell);

}  // namespace takens
