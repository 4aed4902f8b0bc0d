#include "series/steps.hpp"

#include <algorithm>
#include <vector>

namespace takens {
namespace {

bool is_straight(std::span<const double> values, double tolerance) {
  if (values.size() < 3) return true;
  const double slope = (values.back() - values.front()) / (values.size() - 1);
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (std::abs(values[index] - values.front() - slope * index) > tolerance) return false;
  }
  return true;
}

}  // namespace

StepCounts count_steps(std::span<const double> values, std::span<const RowRange> ranges) {
  StepCounts counts;
  for_each_step(values, ranges, [&](Row /*row*/, double step) {
    counts.rises += step > 0 ? 1 : 0;
    counts.falls += step < 0 ? 1 : 0;
    counts.stays += step == 0 ? 1 : 0;
  });
  return counts;
}

double median_step(std::span<const double> values, std::span<const RowRange> ranges) {
  std::vector<double> steps;
  steps.reserve(values.size());
  for_each_step(values, ranges, [&](Row /*row*/, double step) {
    if (step != 0) steps.push_back(step);
  });
  if (steps.empty()) return 1;
  const auto middle = steps.begin() + (std::ssize(steps) - 1) / 2;
  std::ranges::nth_element(steps, middle);
  return *middle;
}

bool is_ramp(std::span<const double> values, std::span<const RowRange> ranges, double tolerance) {
  const double step = median_step(values, ranges);
  std::size_t uneven = 0;
  for (const RowRange range : ranges) {
    Row begin = range.begin;
    for (Row row = begin + 1; row <= range.end; ++row) {
      if (row < range.end) {
        if (std::abs((values[row] - values[row - 1]) / step - 1) <= even_tolerance) continue;
        ++uneven;
      }
      if (!is_straight(values.subspan(begin, row - begin), tolerance * std::abs(step)))
        return false;
      begin = row;
    }
  }
  return 10 * uneven <= values.size();
}

bool whole_within(std::span<const double> values, double lowest, double highest) {
  return std::ranges::all_of(values, [&](double value) {
    return std::isnan(value) || (lowest <= value && value <= highest && value == std::floor(value));
  });
}

}  // namespace takens
