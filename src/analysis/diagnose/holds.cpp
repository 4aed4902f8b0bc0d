#include "analysis/diagnose/holds.hpp"

#include <algorithm>
#include <cmath>

namespace takens {
namespace {

/// Rounding repeats values too, but then the smallest move is about as common as none, or it is
/// the usual one. Repeats at either end of the range may be clipping.
bool is_held(std::span<const double> values) {
  double lowest = HUGE_VAL;
  double highest = -HUGE_VAL;
  for (const double value : values) {
    lowest = std::min(lowest, value);
    highest = std::max(highest, value);
  }
  std::vector<double> moves;
  std::ptrdiff_t repeats = 0;
  for (std::size_t row = 1; row < values.size(); ++row) {
    const double step = std::abs(values[row] - values[row - 1]);
    if (step > 0) moves.push_back(step);
    if (step == 0 && lowest < values[row] && values[row] < highest) ++repeats;
  }
  if (moves.empty() || repeats < std::ssize(values) / 20) return false;
  const double under_two_steps = 1.5 * std::ranges::min(moves);
  const auto smallest =
      std::ranges::count_if(moves, [&](double move) { return move < under_two_steps; });
  return 2 * smallest < std::min(repeats, std::ssize(moves));
}

}  // namespace

Holds::Holds(std::span<const double> values, std::span<const RowRange> segments)
    : held_(is_held(values)), sample_of_row_(values.size()) {
  int samples = 0;
  for (const auto [begin, end] : segments) {
    const int first = samples;
    double last = missing;
    for (Row row = begin; row < end; ++row) {
      if (held_ && std::isnan(values[row])) continue;
      if (!held_ || values[row] != last) ++samples;
      last = values[row];
      sample_of_row_[row] = samples - 1;
    }
    segments_.push_back({first, samples});
  }
}

std::vector<double> Holds::to_samples(std::span<const double> values) const {
  std::vector<double> samples(segments_.back().end);
  for (std::size_t row = 0; row < values.size(); ++row) {
    if (const auto sample = sample_of_row_[row]) samples[*sample] = values[row];
  }
  return samples;
}

std::vector<double> Holds::to_rows(std::span<const double> samples) const {
  std::vector<double> values(sample_of_row_.size());
  std::ranges::transform(sample_of_row_, values.begin(), [&](std::optional<int> sample) {
    return sample ? samples[*sample] : missing;
  });
  return values;
}

}  // namespace takens
