#include "prediction/forecast_space.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "takens/series/signal.hpp"
#include "takens/series/splits.hpp"

namespace takens {
namespace {

/// How far a local model may leave the library's range, as a share of that range.
constexpr double overshoot = 0.1;
/// Holes are filled from values at most this many rows before the origin's vector.
constexpr int farthest_fill = 100;

/// With so few bits, products with whole numbers are exact, and ties in counts stay ties.
double short_factor(double factor) {
  int exponent = 0;
  const double fraction = std::frexp(factor, &exponent);
  return std::ldexp(static_cast<double>(static_cast<float>(fraction)), exponent);
}

}  // namespace

/// The rows of its segment up to an origin. One also counts as a hole if that as far before `twin`
/// is.
struct ForecastSpace::Past {
  Row origin;
  Row twin;
  int reach;

  bool has(std::span<const double> values, int back) const {
    return !std::isnan(values[origin - back]) && !std::isnan(values[twin - back]);
  }

  /// With straight lines across holes and level ones beyond the first and last value. Leaves `out`
  /// alone if there is no value at all.
  void copy(std::span<const double> values, std::span<double> out) const {
    const int length = static_cast<int>(out.size());
    std::optional<int> later;
    for (int back = 0; back <= reach && later < length - 1 && back < length + farthest_fill;
         ++back) {
      if (!has(values, back)) continue;
      const double value = values[origin - back];
      for (int filled = later.value_or(-1) + 1; filled <= std::min(back, length - 1); ++filled) {
        out[length - 1 - filled] = later ? std::lerp(value, values[origin - *later],
                                                     1.0 * (back - filled) / (back - *later))
                                         : value;
      }
      later = back;
    }
    if (later && *later < length)
      std::fill_n(out.begin(), length - 1 - *later, values[origin - *later]);
  }
};

int ForecastSpace::longest_trail(int span, int steps) {
  return 2 * (span + 1) + farthest_fill + steps;
}

ForecastSpace::ForecastSpace(const Series& series, std::string_view target,
                             const Embedding& embedding, RowRange library,
                             std::span<const Row> origins, int steps, std::optional<Row> holes_of)
    : span_(largest_lag(embedding)), origins_(static_cast<int>(origins.size())) {
  for (const auto [begin, end] : segments_within(series.segments(), library)) {
    segments_.push_back({begin - library.begin, end - library.begin});
  }
  std::vector<const Column*> used{&series.columns()[series.index_of(target)]};
  for (const auto& [name, lag] : embedding) {
    const Column* column = &series.columns()[series.index_of(name)];
    if (std::ranges::count(used, column) == 0) used.push_back(column);
    coordinates_.push_back(
        {static_cast<int>(std::ranges::find(used, column) - used.begin()), -lag});
  }
  const auto rows_before = [&](Row row) { return row - segment_of(row, series.segments()).begin; };
  std::vector<Past> pasts;
  for (const Row origin : origins) {
    const Row twin = holes_of.value_or(origin);
    pasts.push_back({origin, twin, std::min(rows_before(origin), rows_before(twin))});
  }

  past_length_ = longest_trail(span_, 0);
  trail_length_ = past_length_ + steps;
  find_holes(used, pasts);
  if (holes_.empty()) past_length_ = span_ + 1;
  trail_length_ = past_length_ + steps;
  for (const Column* column : used) columns_.push_back(scaled(*column, library, pasts));
}

void ForecastSpace::find_holes(std::span<const Column* const> used, std::span<const Past> pasts) {
  const bool reads_target = std::ranges::count(coordinates_, 0, &Cell::column) > 0;
  for (int origin = 0; origin < origins_; ++origin) {
    const Past& past = pasts[origin];
    const int farthest = std::min(past.reach, past_length_ - span_ - 1);
    std::size_t round = 0;
    for (int back = 0, whole = 0; back < farthest && whole <= span_; ++back) {
      ++whole;
      for (int column = reads_target ? 0 : 1; column < std::ssize(used); ++column) {
        if (past.has(used[column]->values, back)) continue;
        if (round == holes_.size()) holes_.emplace_back();
        holes_[round++].push_back({column, origin_row(origin) - back});
        whole = 0;
      }
    }
  }
  std::ranges::reverse(holes_);
}

ForecastSpace::ScaledColumn ForecastSpace::scaled(const Column& column, RowRange library,
                                                  std::span<const Past> pasts) const {
  const auto& [name, values] = column;
  Column known{name, {values.begin() + library.begin, values.begin() + library.end}};
  const Signal signal = standardize(known);
  ScaledColumn made{.factor = short_factor(1 / signal.scale),
                    .lowest = HUGE_VAL,
                    .highest = -HUGE_VAL,
                    .library = std::move(known.values),
                    .trails = std::vector(pasts.size() * trail_length_, signal.center)};
  for (std::size_t index = 0; index < pasts.size(); ++index) {
    pasts[index].copy(values, std::span(made.trails).subspan(index * trail_length_, past_length_));
  }
  for (double& value : made.trails) value *= made.factor;
  for (double& value : made.library) {
    value *= made.factor;
    made.lowest = std::min(made.lowest, value);
    made.highest = std::max(made.highest, value);
  }
  return made;
}

int ForecastSpace::longest_segment() const {
  return std::ranges::max(segments_, {}, &RowRange::size).size();
}

Points ForecastSpace::library(std::span<const Cell> outputs, int room) const {
  Points points;
  for (const Cell cell : coordinates_) points.axes.push_back(axis(cell));
  std::vector<Axis> read = points.axes;
  for (const Cell cell : outputs) read.push_back(axis(cell));
  points.rows = complete_rows(read, segments_, {.after = room});
  return points;
}

Points ForecastSpace::trail_points() const {
  Points points;
  for (const auto [column, offset] : coordinates_) {
    points.axes.push_back({columns_[column].trails, offset});
  }
  return points;
}

Points ForecastSpace::queries(int step) const {
  Points points = trail_points();
  for (int origin = 0; origin < origins_; ++origin)
    points.rows.push_back(origin_row(origin) + step);
  return points;
}

Points ForecastSpace::queries_before(std::span<const Hole> holes) const {
  Points points = trail_points();
  for (const Hole hole : holes) points.rows.push_back(hole.row - 1);
  return points;
}

void ForecastSpace::write(Cell cell, int step, std::span<const double> values) {
  for (int origin = 0; origin < origins_; ++origin) {
    columns_[cell.column].trails[origin_row(origin) + step + cell.offset] = values[origin];
  }
}

void ForecastSpace::confine(int column, std::span<double> values) const {
  const ScaledColumn& range = columns_[column];
  const double slack = overshoot * (range.highest - range.lowest);
  for (double& value : values) {
    value = std::clamp(value, range.lowest - slack, range.highest + slack);
  }
}

}  // namespace takens
