#include "takens/series/read_options.hpp"

namespace takens {

std::vector<Option> describe(ReadOptions& options) {
  return {
      {"columns", &options.columns,
       "Columns to use, by name or position from 1 (default: all signals)"},
      {"rows", &options.rows, "Rows of data to use, as FIRST:LAST, counted from 1"},
      {"missing", &options.missing,
       "Numbers that stand for a missing value (default: in a text file, an evident code such as "
       "-999)"},
      {"missing_text", &options.missing_text, "Words that stand for a missing value"},
      {"segment_by", &options.segment_by, "Column that tells recordings apart"},
      {"time", &options.time, "Column of times (default: found by its name or values)"},
      {"by_row", &options.by_row, "Take rows as evenly spaced, whatever their times"},
      {"resample", &options.resample, "Interpolate to this time step, such as 0.5 or 15min"},
      {"header", &options.header, "Line that holds the column names, or 0 for none"},
      {"decimal", &options.decimal, "Decimal mark: point or comma"},
      {"date_order", &options.date_order, "Order in dates such as 01/02/03: dmy, mdy or ymd"},
  };
}

}  // namespace takens
