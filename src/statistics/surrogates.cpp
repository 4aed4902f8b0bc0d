#include "takens/statistics/surrogates.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "statistics/spectral_surrogates.hpp"
#include "takens/core/choice.hpp"
#include "takens/core/error.hpp"
#include "takens/core/execution.hpp"
#include "takens/series/limits.hpp"
#include "takens/statistics/season.hpp"

namespace takens {
namespace {

struct SurrogateMethod {
  std::string_view name;
  bool rotates;
  bool keeps_values;
};

constexpr std::array<SurrogateMethod, 4> surrogate_methods{{{"shift", true, true},
                                                            {"seasonal", true, false},
                                                            {"phase", false, false},
                                                            {"iaaft", false, true}}};

constexpr int most_surrogates = 100'000;
/// A longer hole divides a segment into stretches that each have their own spectrum.
constexpr int longest_filled_hole = 16;
constexpr int fewest_whole_periods = 40;

/// The rotations of one segment: 0 .. steps - 1 times `stride` rows.
struct Rotations {
  int steps;
  double stride = 1;

  Rotations(RowRange segment, std::optional<double> period) : steps(segment.size()) {
    if (!period || segment.size() < fewest_whole_periods * *period) return;
    stride = *period;
    steps = static_cast<int>(segment.size() / stride);
  }
  int rows(int step) const { return static_cast<int>(std::lround(step * stride)); }
};

template <class Values>
auto rows_in(Values& values, RowRange range) {
  return std::span(values).subspan(range.begin, range.size());
}

}  // namespace

std::vector<Option> describe(SurrogateOptions& options) {
  return {{"method", &options.method, "shift, seasonal, phase or iaaft"},
          {"count", &options.count, "How many; fewer where the series has no more rotations"},
          {"period", &options.period, "The season, in rows (default: found in the data)"},
          {"seed", &options.seed, "Seed of the random choices"}};
}

struct Surrogates::Stretch {
  RowRange rows;
  SpectralSurrogates source;
};

Surrogates::Surrogates(std::span<const double> values, std::span<const RowRange> segments,
                       const SurrogateOptions& options)
    : values_(values.begin(), values.end()),
      segments_(segments.begin(), segments.end()),
      seed_(options.seed),
      size_(options.count) {
  const SurrogateMethod& method = choose("method", options.method, surrogate_methods);
  require_between("count", options.count, 1, most_surrogates);
  rotates_ = method.rotates;
  keeps_values_ = method.keeps_values;
  if (segments_.empty()) segments_.push_back({0, static_cast<Row>(values.size())});
  longest_ = std::ranges::max(segments_, {}, &RowRange::size);
  if (method.name == "seasonal") {
    period_ = options.period ? options.period : find_period(rows_in(values, longest_));
    if (!period_) throw InputError("the spectrum shows no season; give its `period` in rows");
    require_between("period", *period_, 2, max_rows);
  }
  rotates_ ? prepare_rotations() : prepare_spectra(options.padded);
}

void Surrogates::prepare_rotations() {
  if (segments_.size() == 1) size_ = std::clamp(Rotations(longest_, period_).steps - 1, 0, size_);
  if (period_) cycle_ = mean_cycle(values_, segments_, *period_);
}

void Surrogates::prepare_spectra(bool padded) {
  Random random(seed_);
  const auto add = [&](RowRange rows) {
    if (rows.size() < 2) return;
    check_interrupt();
    stretches_.push_back(
        std::make_shared<Stretch>(Stretch{rows, {rows_in(values_, rows), padded, random}}));
  };
  for (const RowRange segment : segments_) {
    RowRange stretch;
    for (Row row = segment.begin; row < segment.end; ++row) {
      if (std::isnan(values_[row])) continue;
      if (stretch.size() == 0 || row - stretch.end > longest_filled_hole) {
        add(stretch);
        stretch.begin = row;
      }
      stretch.end = row + 1;
    }
    add(stretch);
  }
}

int Surrogates::rotation_step(int index) const {
  return static_cast<int>(std::int64_t{index + 1} * Rotations(longest_, period_).steps /
                          (size_ + 1));
}

std::optional<int> Surrogates::displacement(int index) const {
  if (!rotates_) return std::nullopt;
  const Rotations rotations(longest_, period_);
  const int step = rotation_step(index);
  return rotations.rows(std::min(step, rotations.steps - step));
}

std::vector<double> Surrogates::rotated(int index) const {
  std::vector<double> drawn = values_;
  std::optional<Random> random;
  if (segments_.size() > 1) random.emplace(seed_, index + 1);
  for (const RowRange segment : segments_) {
    const Rotations rotations(segment, period_);
    const int step = segment == longest_ ? rotation_step(index) : random->below(rotations.steps);
    if (step == 0) continue;
    const Row wrap = segment.begin + rotations.rows(rotations.steps);
    Row source = segment.begin + rotations.rows(step);
    for (Row row = segment.begin; row < segment.end; ++row) {
      drawn[row] = period_ ? cycle_[row] + (values_[source] - cycle_[source]) : values_[source];
      if (++source == wrap) source = segment.begin;
    }
  }
  return drawn;
}

std::vector<double> Surrogates::draw(int index) const {
  require_between("index", index, 0, size_ - 1);
  if (rotates_) return rotated(index);
  Random random(seed_, index + 1);
  std::vector<double> drawn = values_;
  for (const auto& stretch : stretches_) {
    const std::span<double> out = rows_in(drawn, stretch->rows);
    keeps_values_ ? stretch->source.iaaft(random, out)
                  : stretch->source.randomize_phases(random, out);
  }
  return drawn;
}

RowRange matching_ends(std::span<const double> values, RowRange range) {
  constexpr int overlap = 3;
  constexpr int longest_cut = 1000;
  const int cut = std::min(range.size() / 10, longest_cut) - overlap;
  RowRange best = range;
  double least = HUGE_VAL;
  for (Row begin = range.begin; begin <= range.begin + cut; ++begin) {
    for (Row end = range.end - overlap; end >= range.end - overlap - cut; --end) {
      // The rows that follow the end should be those that the start supplies.
      double mismatch = 0;
      for (int row = 0; row < overlap; ++row)
        mismatch += std::abs(values[begin + row] - values[end + row]);
      if (mismatch < least) {
        least = mismatch;
        best = {begin, end};
      }
    }
  }
  return best;
}

}  // namespace takens
