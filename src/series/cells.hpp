#pragma once

#include <optional>
#include <string_view>

#include "takens/series/read_options.hpp"

namespace takens {

/// A number with `mark` as its decimal mark. Takes a plus sign, the typographic minus and Fortran's
/// exponents (1.5D+03, 1.5-103).
std::optional<double> parse_number(std::string_view cell, char mark);

/// The same, also with separators between thousands, as in 1,234.5 and 1'234.5.
std::optional<double> parse_grouped_number(std::string_view cell, char mark);

bool means_missing(std::string_view cell, const ReadOptions& options);

/// The mark that `decimal` asks for.
std::optional<char> given_mark(const ReadOptions& options);

/// Counts the cells that are numbers with only one of the two decimal marks.
class MarkVotes {
 public:
  void add(std::string_view cell);
  /// None without a clear majority.
  std::optional<char> winner() const;

 private:
  int points_ = 0;
  int commas_ = 0;
};

/// Whether a cell is one number with a decimal point and another with a decimal comma, as 1,234 is.
bool reads_two_ways(std::string_view cell);

}  // namespace takens
