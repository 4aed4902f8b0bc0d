// Compiled for each instruction set so that counting bits is one instruction.

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "recurrence/bit_counts_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <bit>

#include "recurrence/bit_counts.hpp"

HWY_BEFORE_NAMESPACE();
namespace takens::kernels::HWY_NAMESPACE {

/// The bits in `range` that both rows have.
HWY_INLINE int count_shared(const Word* first, const Word* second, RowRange range) {
  if (range.size() <= 0) return 0;
  const int low = range.begin / word_bits;
  const int high = (range.end - 1) / word_bits;
  const auto in_part = [&](int word) HWY_ATTR {
    return std::popcount(first[word] & second[word] & bits_within(range, word * word_bits));
  };
  int count = in_part(low) + (high > low ? in_part(high) : 0);
  HWY_UNROLL(4)
  for (int word = low + 1; word < high; ++word) count += std::popcount(first[word] & second[word]);
  return count;
}

std::int64_t cells(const Stripe& stripe, RowRange rows, RowRange columns, bool above_main) {
  std::int64_t count = 0;
  for (int i = rows.begin; i < rows.end; ++i) {
    const int first = above_main ? std::max(columns.begin, i + 1) : columns.begin;
    count += count_shared(stripe.row(i), stripe.row(i), {first, columns.end});
  }
  return count;
}

std::int64_t triangles(const Stripe& near, int i, const Stripe& far) {
  const Word* const own = near.row(i);
  const RowRange middles{std::max(i + 1, far.top()), far.positions().end};
  std::int64_t count = 0;
  for (int first = far.top(); first < middles.end; first += word_bits) {
    Word links = own[first / word_bits] & bits_within(middles, first);
    for (; links != 0; links &= links - 1) {
      const int j = first + std::countr_zero(links);
      count += count_shared(own, far.row(j), {j + 1, far.words() * word_bits});
    }
  }
  return count;
}

}  // namespace takens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace takens::kernels {

HWY_EXPORT(cells);
HWY_EXPORT(triangles);

std::int64_t count_cells(const Stripe& stripe, RowRange rows, RowRange columns, bool above_main) {
  return HWY_DYNAMIC_DISPATCH(cells)(stripe, rows, columns, above_main);
}

std::int64_t count_triangles(const Stripe& near, int i, const Stripe& far) {
  return HWY_DYNAMIC_DISPATCH(triangles)(near, i, far);
}

}  // namespace takens::kernels
#endif
