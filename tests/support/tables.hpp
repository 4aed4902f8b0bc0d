#pragma once

#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <vector>

#include "takens/core/error.hpp"
#include "takens/io/read.hpp"

namespace takens {

inline Series series_from(std::string_view text, const ReadOptions& options = {}) {
  return to_series(parse_text_table(text, options), options);
}

/// The message of the InputError that `work` throws.
template <class Work>
std::string refusal_of(Work work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(no error)";
}

inline std::string text_refusal(std::string_view text, const ReadOptions& options = {}) {
  return refusal_of([&] { series_from(text, options); });
}

inline std::vector<std::string> column_names(const Series& series) {
  std::vector<std::string> names;
  for (const Column& column : series.columns()) names.push_back(column.name);
  return names;
}

inline std::vector<Row> segment_sizes(const Series& series) {
  std::vector<Row> sizes;
  for (const RowRange segment : series.segments()) sizes.push_back(segment.size());
  return sizes;
}

inline std::vector<double> column_at(const Series& series, int position) {
  return series.columns().at(position).values;
}

/// Matches values exactly, and a missing one only with a missing one.
inline auto same_values(const std::vector<double>& expected) {
  return testing::Pointwise(testing::NanSensitiveDoubleNear(0), expected);
}

inline auto has_note(const std::string& part) {
  return testing::Contains(testing::HasSubstr(part));
}

}  // namespace takens
