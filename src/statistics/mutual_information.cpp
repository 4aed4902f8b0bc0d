#include "takens/statistics/mutual_information.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "takens/core/execution.hpp"
#include "takens/statistics/autocorrelation.hpp"

namespace takens {
namespace {

constexpr int most_bins = 32;
/// Cochran's rule for the expected count in a contingency table.
constexpr double values_per_cell = 5;
/// More pairs than this add little. Long series are thinned by an odd stride, which is less likely
/// to keep step with a period.
constexpr int most_pairs = 100'000;

int stride_for(std::size_t rows) { return static_cast<int>(rows / most_pairs) | 1; }

double count_entropy(int count) { return count > 0 ? count * std::log2(count) : 0; }

/// Beyond 64 samples, steps of under 2 % keep a very slow decline cheap to follow.
int next_lag(int lag) { return lag + 1 + lag / 64; }

/// Puts the values that begin the bins after `first` and before `last` where a sort would.
void place_edges(std::vector<double>& values, int bins, int first, int last) {
  if (last - first < 2) return;
  const auto start = [&](int bin) { return values.begin() + std::ssize(values) * bin / bins; };
  const int middle = (first + last) / 2;
  // The value that begins `first` is in place already.
  std::nth_element(std::min(start(first) + (first > 0 ? 1 : 0), start(middle)), start(middle),
                   start(last));
  place_edges(values, bins, first, middle);
  place_edges(values, bins, middle, last);
}

}  // namespace

BinnedColumn::BinnedColumn(std::span<const double> values) : labels_(values.size()) {
  std::vector<double> sorted;
  std::ranges::copy_if(values, std::back_inserter(sorted), [](double v) { return !std::isnan(v); });
  const double wanted = std::sqrt(static_cast<double>(sorted.size()) / values_per_cell);
  bins_ = std::clamp(static_cast<int>(wanted), 3, most_bins);

  std::vector<double> edges;
  place_edges(sorted, bins_, 0, bins_);
  for (int bin = 1; bin < bins_ && !sorted.empty(); ++bin) {
    const auto edge = sorted.begin() + std::ssize(sorted) * bin / bins_;
    // A value that fills several bins gets one of its own, so that it is told from both sides.
    const bool repeated = !edges.empty() && *edge <= edges.back();
    edges.push_back(repeated ? std::nextafter(*edge, HUGE_VAL) : *edge);
  }
  std::ranges::transform(values, labels_.begin(), [&](double value) {
    const auto below = std::ranges::count_if(edges, [&](double edge) { return edge <= value; });
    return static_cast<std::uint8_t>(std::isnan(value) ? bins_ : below);
  });
}

double BinnedColumn::information(const BinnedColumn& other, int offset,
                                 std::span<const RowRange> segments) const {
  const int width = other.bins_ + 1;
  std::vector<int> joint((bins_ + 1) * width);
  const int stride = stride_for(labels_.size());
  for (const RowRange segment : segments) {
    const Row end = segment.end - std::max(offset, 0);
    for (Row row = segment.begin - std::min(offset, 0); row < end; row += stride) {
      ++joint[labels_[row] * width + other.labels_[row + offset]];
    }
  }
  std::vector<int> own_counts(bins_);
  std::vector<int> other_counts(other.bins_);
  int total = 0;
  double bits = 0;
  for (int own = 0; own < bins_; ++own) {
    for (int theirs = 0; theirs < other.bins_; ++theirs) {
      const int count = joint[own * width + theirs];
      own_counts[own] += count;
      other_counts[theirs] += count;
      total += count;
      bits += count_entropy(count);
    }
  }
  for (const int count : own_counts) bits -= count_entropy(count);
  for (const int count : other_counts) bits -= count_entropy(count);
  return (bits + count_entropy(total)) / total;
}

std::vector<double> mutual_information(std::span<const double> values,
                                       std::span<const RowRange> segments, int max_lag) {
  const BinnedColumn column(values);
  std::vector<double> curve(max_lag + 1);
  parallel_blocks(max_lag + 1, 32, [&](int begin, int end) {
    for (int lag = begin; lag < end; ++lag) curve[lag] = column.information(column, lag, segments);
  });
  return curve;
}

std::optional<int> first_information_minimum(std::span<const double> values,
                                             std::span<const RowRange> segments, int max_lag) {
  const BinnedColumn column(values);
  int best = 1;
  const double first = column.information(column, 1, segments);
  double lowest = first;
  for (int lag = 2; lag <= best + std::max(1, best / 4); lag = next_lag(lag)) {
    check_interrupt();
    const double negligible = lowest < first / 8 ? first / 200 : 0;
    if (const double bits = column.information(column, lag, segments); bits < lowest - negligible) {
      if (lag > max_lag) return std::nullopt;
      lowest = bits;
      best = lag;
    }
  }
  if (2 * lowest < column.information(column, 0, segments)) return best;
  return Autocorrelation(values, segments).first_below(0, max_lag).value_or(best);
}

std::optional<int> information_fade(std::span<const double> values,
                                    std::span<const RowRange> segments, int max_lag) {
  const BinnedColumn column(values);
  const double first = column.information(column, 1, segments);
  for (int lag = 2; lag <= max_lag; lag = next_lag(lag)) {
    check_interrupt();
    if (column.information(column, lag, segments) < first / 5) return lag;
  }
  return std::nullopt;
}

}  // namespace takens
