// Each SIMD lane holds one row of the stretch, so two trajectories are compared by plain loads.

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "statistics/spread_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <algorithm>

#include "statistics/spread_kernel.hpp"

HWY_BEFORE_NAMESPACE();
namespace takens::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Over `rows` and `count` shifts, which fill at least one vector. The last vector overlaps the one
/// before, and the lanes that they share are masked.
template <bool may_be_missing, class Tag>
WeightedMean squared_gaps(Tag tag, const double* values, Row query, std::span<const Row> rows,
                          int first, int count) {
  const int lanes = static_cast<int>(hn::Lanes(tag));
  auto sum = hn::Zero(tag);
  auto terms = sum;
  for (int done = 0; done < count; done += lanes) {
    const int start = std::min(done, count - lanes);
    const std::ptrdiff_t shift = first + start;
    const auto own = hn::LoadU(tag, values + query + shift);
    auto squares = hn::Zero(tag);
    auto present = hn::Set(tag, may_be_missing ? 0.0 : static_cast<double>(rows.size()));
    for (const Row row : rows) {
      auto gap = hn::Sub(hn::LoadU(tag, values + row + shift), own);
      if constexpr (may_be_missing) {
        const auto valid = hn::Eq(gap, gap);
        gap = hn::IfThenElseZero(valid, gap);
        present = hn::Add(present, hn::IfThenElseZero(valid, hn::Set(tag, 1)));
      }
      squares = hn::Add(squares, hn::Mul(gap, gap));
    }
    const auto repeated = hn::FirstN(tag, done - start);
    sum = hn::Add(sum, hn::IfThenZeroElse(repeated, squares));
    terms = hn::Add(terms, hn::IfThenZeroElse(repeated, present));
  }
  return {hn::GetLane(hn::SumOfLanes(tag, sum)), hn::GetLane(hn::SumOfLanes(tag, terms))};
}

/// In the widest vectors, of up to `most_lanes`, that the stretch fills.
template <std::size_t most_lanes>
WeightedMean gaps_in_lanes(std::span<const Signal> signals, Row query, std::span<const Row> rows,
                           int first, int count) {
  const hn::CappedTag<double, most_lanes> tag;
  if constexpr (most_lanes > 1) {
    if (count < static_cast<int>(hn::Lanes(tag))) {
      return gaps_in_lanes<most_lanes / 2>(signals, query, rows, first, count);
    }
  }
  WeightedMean mean;
  for (const Signal& signal : signals) {
    const double* const values = signal.values.data();
    mean += signal.has_missing ? squared_gaps<true>(tag, values, query, rows, first, count)
                               : squared_gaps<false>(tag, values, query, rows, first, count);
  }
  return mean;
}

WeightedMean mean_squared_gap(std::span<const Signal> signals, Row query, std::span<const Row> rows,
                              Stretch stretch) {
  return gaps_in_lanes<8>(signals, query, rows, stretch.first, stretch.last - stretch.first + 1);
}

}  // namespace takens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace takens::kernels {

HWY_EXPORT(mean_squared_gap);

WeightedMean mean_squared_gap(std::span<const Signal> signals, Row query, std::span<const Row> rows,
                              Stretch stretch) {
  return HWY_DYNAMIC_DISPATCH(mean_squared_gap)(signals, query, rows, stretch);
}

}  // namespace takens::kernels
#endif
