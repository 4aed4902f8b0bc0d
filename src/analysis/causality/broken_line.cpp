#include "analysis/causality/broken_line.hpp"

#include <algorithm>
#include <cmath>

#include "takens/core/execution.hpp"

namespace takens::causality {
namespace {

/// So few that a step which takes some rows can have a piece of its own.
constexpr int fewest_in_a_piece = 3;

}  // namespace

/// Times count from `origin`, so that a short piece far into the series keeps its precision.
struct BrokenLine::Sums {
  double origin = 0;
  double count = 0;
  double t = 0;
  double tt = 0;
  double x = 0;
  double tx = 0;

  void add(double time, double value) {
    if (std::isnan(value)) return;
    time -= origin;
    count += 1;
    t += time;
    tt += time * time;
    x += value;
    tx += time * value;
  }
  double slope() const { return (count * tx - t * x) / (count * tt - t * t); }
  double at(double time) const { return x / count + slope() * (time - origin - t / count); }
  /// The sum of squares of the line.
  double explained() const { return (x * x + slope() * (count * tx - t * x)) / count; }
};

BrokenLine::BrokenLine(std::span<const double> values, const TimeAxis& time)
    : values_(values), times_(values.size()), bounds_{0, static_cast<Row>(values.size())} {
  for (Row row = 0; row < bounds_.back(); ++row)
    times_[row] = (time.at(row) - time.at(0)) / time.step;
}

BrokenLine::Sums BrokenLine::sums(Row begin, Row end) const {
  Sums all{times_[begin]};
  for (Row row = begin; row < end; ++row) all.add(times_[row], values_[row]);
  return all;
}

BrokenLine::Break BrokenLine::best_break(Row begin, Row end) const {
  check_interrupt();
  std::vector<double> from_here(end - begin, missing);
  Sums after{times_[end - 1]};
  for (Row row = end - 1; row >= begin; --row) {
    after.add(times_[row], values_[row]);
    if (after.count >= fewest_in_a_piece) from_here[row - begin] = after.explained();
  }
  Break best;
  Sums before{times_[begin]};
  for (Row row = begin; row < end; ++row) {
    if (before.count >= fewest_in_a_piece) {
      const double gain = before.explained() + from_here[row - begin] - from_here[0];
      if (gain > best.gain) best = {row, gain};
    }
    before.add(times_[row], values_[row]);
  }
  return best;
}

void BrokenLine::add_break() {
  Break best;
  for (std::size_t piece = 0; piece + 1 < bounds_.size(); ++piece) {
    const Break found = best_break(bounds_[piece], bounds_[piece + 1]);
    if (found.gain > best.gain) best = found;
  }
  if (best.gain == 0) return;
  bounds_.insert(std::ranges::upper_bound(bounds_, best.row), best.row);
  for (std::size_t inner = 1; inner + 1 < bounds_.size(); ++inner) {
    const Break moved = best_break(bounds_[inner - 1], bounds_[inner + 1]);
    if (moved.gain > 0) bounds_[inner] = moved.row;
  }
}

std::vector<double> BrokenLine::fitted() const {
  std::vector<double> line(values_.size());
  for (std::size_t piece = 0; piece + 1 < bounds_.size(); ++piece) {
    const Sums all = sums(bounds_[piece], bounds_[piece + 1]);
    for (Row row = bounds_[piece]; row < bounds_[piece + 1]; ++row) line[row] = all.at(times_[row]);
  }
  return line;
}

}  // namespace takens::causality
