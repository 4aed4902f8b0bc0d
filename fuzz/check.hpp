#pragma once

#include <cstdlib>
#include <string>

#include "takens/core/error.hpp"
#include "takens/core/text.hpp"
#include "takens/io/csv.hpp"

namespace takens {

inline void require_printable(const std::string& line) {
  if (printable(line) != line) std::abort();
}

/// Any input gives a series that can be written again, or an InputError. Its message and all
/// notes are one harmless line each.
template <class Parse>
void check_reader(Parse parse, const ReadOptions& options) {
  try {
    const Series series = to_series(parse(), options);
    for (const std::string& note : series.notes()) require_printable(note);
    require_printable(series.time().text_at(series.rows()) + series.time().duration(3));
    if (series.rows() > 0 && to_csv(series.slice({0, 1})).empty()) std::abort();
  } catch (const InputError& error) {
    require_printable(error.what());
  }
}

}  // namespace takens
