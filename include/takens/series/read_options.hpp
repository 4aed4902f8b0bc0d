#pragma once

#include <optional>
#include <string>
#include <vector>

#include "takens/core/options.hpp"

namespace takens {

/// How a table becomes a series. A column is given by its name in any letter case or, where no
/// column has that name, by its position from 1.
struct ReadOptions {
  /// None means every column that is a signal.
  std::vector<std::string> columns;
  /// "FIRST:LAST", counted from 1 as the rows of data stand in the table. Either may be left out.
  std::optional<std::string> rows;
  /// Numbers that stand for a missing value.
  std::vector<double> missing;
  /// Words that do, beside the usual ones.
  std::vector<std::string> missing_text;
  /// The column that tells recordings apart.
  std::optional<std::string> segment_by;
  /// The column of times, where its name and values do not give it away.
  std::optional<std::string> time;
  /// Takes rows as evenly spaced, whatever their times.
  bool by_row = false;
  /// Interpolates to this step: a number in the unit of the times, or with a unit, as in "15min".
  std::optional<std::string> resample;
  /// The line of a text file that holds the column names; 0 if there are none.
  std::optional<int> header;
  /// "point" or "comma".
  std::optional<std::string> decimal;
  /// "dmy", "mdy" or "ymd", for dates such as 01/02/03.
  std::optional<std::string> date_order;

  /// Not for users. With no `columns`, every signal is read even where an embedding names fewer,
  /// so that the losses of different embeddings of one table can be compared.
  bool keep_every_signal = false;
};

std::vector<Option> describe(ReadOptions& options);

}  // namespace takens
