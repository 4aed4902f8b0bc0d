#include "takens/analysis/report.hpp"

#include "takens/series/signal.hpp"

namespace takens {

Report start_report(const Series& series) {
  DataSummary data{.rows = series.rows(),
                   .segments = static_cast<int>(series.segments().size()),
                   .time = series.time()};
  for (const auto& [name, values] : series.columns()) {
    data.columns.push_back(name);
    data.missing_values += count_missing(values);
  }
  return {.data = data, .notes = series.notes()};
}

}  // namespace takens
