#pragma once

#include <span>
#include <vector>

#include "io/records.hpp"
#include "takens/series/read_options.hpp"

namespace takens {

/// What a row of data looks like, which tells it from titles, names and units.
class RowShape {
 public:
  /// `rows` are data, and all have the same number of cells.
  RowShape(const std::vector<const Record*>& rows, const ReadOptions& options);

  std::size_t size() const { return size_; }
  /// The number of cells up to the last that any row fills.
  std::size_t filled() const { return filled_; }

  /// These two look only at the columns that mostly hold values.
  bool has_value(const Record& record) const;
  bool has_word(const Record& record) const;

  /// The position of the first row of data, even if that row has a mistake in it.
  std::size_t first_data_row(std::span<const Record> sample) const;

 private:
  bool is_word(std::string_view cell) const;
  bool is_clean_data(const Record& record) const;
  bool is_mistyped_data(const Record& record) const;
  bool is_detail(std::span<const Record> sample, std::size_t row) const;
  std::vector<std::string_view> value_cells(const Record& record) const;

  const ReadOptions& options_;
  std::size_t size_;
  std::size_t filled_ = 0;
  std::vector<std::size_t> value_columns_;
  bool quotes_values_ = false;
};

}  // namespace takens
