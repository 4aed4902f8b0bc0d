#include "takens/statistics/period.hpp"

#include <algorithm>
#include <cmath>

#include "takens/core/execution.hpp"
#include "takens/series/points.hpp"

namespace takens {

std::optional<int> exact_period(const Signal& signal, std::span<const RowRange> segments,
                                int longest) {
  const std::vector<double>& values = signal.values;
  const auto differ = [&](Row first, Row second) {
    return std::abs(values[first] - values[second]) > 1e-6;
  };
  // The most extreme value rules out nearly every period at once, also in a mostly flat signal.
  const auto magnitude = [](double value) { return std::isnan(value) ? 0 : std::abs(value); };
  const auto extreme =
      static_cast<Row>(std::ranges::max_element(values, {}, magnitude) - values.begin());
  const RowRange around = segment_of(extreme, segments);

  for (int period = 2; period <= longest; ++period) {
    const Row partner = around.contains(extreme + period) ? extreme + period : extreme - period;
    if (!around.contains(partner) || std::isnan(values[partner]) || differ(extreme, partner))
      continue;
    check_interrupt();
    const auto repeats = [&](RowRange segment) {
      Row row = segment.begin + period;
      while (row < segment.end && !differ(row, row - period)) ++row;
      return row >= segment.end;
    };
    if (std::ranges::all_of(segments, repeats)) return period;
  }
  return std::nullopt;
}

void slide_phase(Signal& signal, std::span<const RowRange> segments) {
  std::vector<double>& values = signal.values;
  const auto rows = static_cast<double>(values.size());
  for (const RowRange segment : segments) {
    for (Row row = segment.begin; row < segment.end; ++row) {
      const double next = row + 1 < segment.end ? values[row + 1] : missing;
      values[row] += (next - values[row]) * (row / rows);
    }
  }
  signal.has_missing = true;
  signal.resolution = Signal::round_off;
}

}  // namespace takens
