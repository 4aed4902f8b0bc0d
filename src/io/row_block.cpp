#include "io/row_block.hpp"

#include <algorithm>
#include <cmath>

#include "series/cells.hpp"
#include "series/dates.hpp"
#include "takens/core/text.hpp"

namespace takens {
namespace {

bool is_totals_row(const Record& record) {
  return std::ranges::any_of(record.cells, [](std::string_view cell) {
    return is_among(lower_case(bare(cell)), "total totals total: sum average mean");
  });
}

/// A date that begins as 2024- does reads one way only, so it need not wait for the whole column.
std::optional<Moment> iso_moment(std::string_view cell) {
  if (cell.size() < 5 || cell[4] != '-' || !std::ranges::all_of(cell.substr(0, 4), is_digit)) {
    return {};
  }
  return parse_moment(cell, DateOrder::ymd);
}

CellKind kind_of(Moment moment) { return moment.zoned ? CellKind::utc_date : CellKind::local_date; }

}  // namespace

RowParser::RowParser(const Dialect& dialect, const Layout& layout, const ReadOptions& options)
    : dialect_(dialect),
      layout_(layout),
      options_(options),
      // Beside semicolons, 1.234 may be a thousand, so it must not pass as a plain number.
      mark_(dialect.decimal_mark.value_or(dialect.delimiter == ';' ? ',' : '.')) {
  for (const std::string_view cell : typical_rows(dialect.sample).front()->cells) {
    const auto moment = iso_moment(bare(cell));
    kinds.push_back(moment                                   ? kind_of(*moment)
                    : value_of(bare(cell), CellKind::number) ? CellKind::number
                                                             : CellKind::text);
  }
}

std::optional<double> RowParser::value_of(std::string_view cell, CellKind kind) const {
  if (kind == CellKind::number) {
    if (const auto number = parse_number(cell, mark_)) return number;
  }
  if (means_missing(cell, options_)) return missing;
  const auto moment = iso_moment(cell);
  return moment && kind_of(*moment) == kind ? std::optional(moment->seconds) : std::nullopt;
}

/// Whether a record holds totals, and no row with a value follows it.
bool RowParser::is_last_and_totals(const Record& record, const Records& records,
                                   std::string_view text) const {
  if (records.bytes_left() > 1000 || !is_totals_row(record) ||
      is_totals_row(dialect_.sample[dialect_.sample.size() / 2])) {
    return false;
  }
  Records rest(text.substr(text.size() - records.bytes_left()), dialect_.delimiter);
  for (Record next; rest.next(next);) {
    if (next.filled() > 0) return false;
  }
  return true;
}

void RowParser::add_row(const Record& record, RowBlock& block) const {
  for (std::size_t column = 0; column < kinds.size(); ++column) {
    const bool present = column < record.cells.size();
    if (present && kinds[column] == CellKind::number && !std::isnan(record.numbers[column])) {
      block.numbers.push_back(record.numbers[column]);
      continue;
    }
    const std::string_view cell = present ? record.cells[column] : "";
    if (kinds[column] == CellKind::text) {
      block.text.push_back(text_of(cell));
    } else {
      const auto value = value_of(bare(cell), kinds[column]);
      if (!value) block.misread[column] = true;
      block.numbers.push_back(value.value_or(missing));
    }
  }
  block.lines.push_back(record.line);
}

RowBlock RowParser::parse(std::string_view text, std::size_t length) const {
  RowBlock block{.misread = std::vector<bool>(kinds.size())};
  Records records(text, dialect_.delimiter, mark_, length);
  for (Record record; !block.misfit && records.next(record);) {
    const std::size_t filled = record.filled();
    if (filled == 0) {
      block.empty_lines.push_back(record.line);
    } else if (is_last_and_totals(record, records, text)) {
      block.totals_line = record.line;
    } else if (record.cells.size() < layout_.required_cells || filled > kinds.size()) {
      block.misfit = record;
    } else {
      add_row(record, block);
    }
  }
  block.line_count = records.lines_read();
  block.bytes = text.size() - records.bytes_left();
  return block;
}

}  // namespace takens
