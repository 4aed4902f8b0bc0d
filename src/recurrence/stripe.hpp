#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "takens/recurrence/plot.hpp"

namespace takens {

using Word = std::uint64_t;
inline constexpr int word_bits = 64;

/// The bits of the word that begins at `first` which lie in `range`.
inline Word bits_within(RowRange range, int first) {
  const auto from = [](int bit) { return bit >= word_bits ? 0 : ~Word{0} << (bit < 0 ? 0 : bit); };
  return from(range.begin - first) & ~from(range.end - first);
}

/// A band of successive i's of a plot, with a bit for each cell.
class Stripe {
 public:
  static constexpr int height = Trajectory::padding;

  explicit Stripe(const RecurrencePlot& plot);

  /// Marks the cells from i = `top` on with j >= `left`. Both are multiples of `height`.
  void fill(int top, int left);
  /// Clears the Theiler window.
  void hide_band();

  int top() const { return top_; }
  int left() const { return left_; }
  /// The i's that belong to the plot.
  RowRange positions() const { return {top_, std::min(top_ + height, plot_->size())}; }
  /// The words of a row, from j = 0.
  int words() const { return words_; }
  /// Empty words lie on both sides of each row, enough to read along any diagonal.
  const Word* row(int i) const { return &bits_[start_of(i)]; }

 private:
  static constexpr int margin = 2 * height / word_bits;
  std::size_t start_of(int i) const { return (i - top_) * stride_ + margin; }

  const RecurrencePlot* plot_;
  int words_;
  std::size_t stride_;
  int top_ = 0;
  int left_ = 0;
  std::vector<Word> bits_;
};

}  // namespace takens
