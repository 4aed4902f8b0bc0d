#include "recurrence/stripe.hpp"

#include "recurrence/distance_kernels.hpp"
#include "takens/core/execution.hpp"

namespace takens {

// An odd stride keeps the words of one column from sharing a few cache sets.
Stripe::Stripe(const RecurrencePlot& plot)
    : plot_(&plot),
      words_(plot.size() / word_bits + 1),
      stride_((words_ + 2 * margin) | 1),
      bits_(stride_ * height) {}

void Stripe::fill(int top, int left) {
  constexpr int tile_width = 512;
  top_ = top;
  left_ = left;
  parallel_blocks(words_ * word_bits - left, tile_width, [&](int begin, int end) {
    const kernels::Tile tile{{top, top + height}, {left + begin, left + end}};
    for (const auto& [pairs, threshold] : plot_->layers) {
      kernels::tile_bits(pairs, tile, pairs.key_limit(threshold), &pairs != &plot_->pairs(),
                         &bits_[margin + tile.j.begin / word_bits], stride_);
    }
  });
}

void Stripe::hide_band() {
  for (int i = top_; i < positions().end; ++i) {
    const RowRange band = plot_->pairs().band(i);
    for (int word = band.begin / word_bits; word * word_bits < band.end; ++word) {
      bits_[start_of(i) + word] &= ~bits_within(band, word * word_bits);
    }
  }
}

}  // namespace takens
