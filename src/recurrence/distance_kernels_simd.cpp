// Each SIMD lane holds one j, against the same i. Every key is summed in the order of the axes,
// so it is the same on every instruction set, and the same for (i, j) as for (j, i).

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "recurrence/distance_kernels_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cmath>
#include <type_traits>

#include "recurrence/distance_kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace takens::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// At most eight lanes, so that a mask fits a byte.
using Tag = hn::CappedTag<double, 8>;
using Vector = hn::Vec<Tag>;
constexpr int block = Trajectory::block;

HWY_INLINE std::uint64_t mask_bits(hn::Mask<Tag> mask) {
  std::array<std::uint8_t, 8> bytes;
  hn::StoreMaskBits(Tag(), mask, bytes.data());
  return bytes[0];
}

template <Metric metric>
HWY_INLINE Vector term(Vector own, const double* others) {
  const Vector difference = hn::Sub(own, hn::Load(Tag(), others));
  return metric == Metric::euclidean ? hn::Mul(difference, difference) : hn::Abs(difference);
}

template <Metric metric>
HWY_INLINE void add_term(Vector& key, Vector own, const double* others) {
  const Vector next = term<metric>(own, others);
  key = metric == Metric::max ? hn::Max(key, next) : hn::Add(key, next);
}

/// Calls `use(offset, keys)` for the keys from one vector to a block of others.
template <Metric metric, class Use>
HWY_INLINE void block_keys(const double* own, const double* others, int dimension, Use use) {
  const int lanes = static_cast<int>(hn::Lanes(Tag()));
  HWY_UNROLL(2)
  for (int offset = 0; offset < block; offset += 4 * lanes) {
    const double* from = others + offset;
    Vector value = hn::Set(Tag(), *own);
    Vector a = term<metric>(value, from), b = term<metric>(value, from + lanes);
    Vector c = term<metric>(value, from + 2 * lanes), d = term<metric>(value, from + 3 * lanes);
    for (int axis = 1; axis < dimension; ++axis) {
      from += block;
      value = hn::Set(Tag(), own[axis * block]);
      add_term<metric>(a, value, from);
      add_term<metric>(b, value, from + lanes);
      add_term<metric>(c, value, from + 2 * lanes);
      add_term<metric>(d, value, from + 3 * lanes);
    }
    use(offset, a);
    use(offset + lanes, b);
    use(offset + 2 * lanes, c);
    use(offset + 3 * lanes, d);
  }
}

template <class Work>
HWY_INLINE void with_metric(Metric metric, Work work) {
  if (metric == Metric::euclidean) work(std::integral_constant<Metric, Metric::euclidean>());
  if (metric == Metric::max) work(std::integral_constant<Metric, Metric::max>());
  if (metric == Metric::manhattan) work(std::integral_constant<Metric, Metric::manhattan>());
}

template <Metric metric>
void write_keys(const Pairs& pairs, Tile tile, double* keys) {
  const int dimension = pairs.first().dimension();
  for (int i = tile.i.begin; i < tile.i.end; ++i) {
    for (int j = tile.j.begin; j < tile.j.end; j += block, keys += block) {
      block_keys<metric>(pairs.first().at(i), pairs.second().at(j), dimension,
                         [&](int offset, Vector key)
                             HWY_ATTR { hn::StoreU(key, Tag(), keys + offset); });
    }
  }
}

template <Metric metric>
void write_bits(const Pairs& pairs, Tile tile, double limit, bool intersect, std::uint64_t* words,
                std::size_t stride) {
  const int dimension = pairs.first().dimension();
  const Vector limits = hn::Set(Tag(), limit);
  const double* const corner = pairs.second().at(tile.j.begin);
  for (int i = tile.i.begin; i < tile.i.end; ++i, words += stride) {
    const double* const own = pairs.first().at(i);
    const bool has_vector = pairs.first().has(i);
    const double* others = corner;
    for (int index = 0; index < tile.j.size() / block; ++index, others += block * dimension) {
      std::uint64_t word = 0;
      if (has_vector) {
        block_keys<metric>(own, others, dimension, [&](int offset, Vector key) HWY_ATTR {
          word |= mask_bits(hn::Le(key, limits)) << offset;
        });
      }
      words[index] = intersect ? words[index] & word : word;
    }
  }
}

void keys_of_tile(const Pairs& pairs, Tile tile, double* keys) {
  with_metric(pairs.rule().metric,
              [&](auto metric) HWY_ATTR { write_keys<metric()>(pairs, tile, keys); });
}

void bits_of_tile(const Pairs& pairs, Tile tile, double limit, bool intersect, std::uint64_t* words,
                  std::size_t stride) {
  with_metric(pairs.rule().metric, [&](auto metric) HWY_ATTR {
    write_bits<metric()>(pairs, tile, limit, intersect, words, stride);
  });
}

/// A bit for each of a block of keys: whether it is at most `limit`.
HWY_INLINE std::uint64_t at_most(const double* keys, double limit) {
  std::uint64_t word = 0;
  HWY_UNROLL(8)
  for (int offset = 0; offset < block; offset += static_cast<int>(hn::Lanes(Tag()))) {
    word |= mask_bits(hn::Le(hn::Load(Tag(), keys + offset), hn::Set(Tag(), limit))) << offset;
  }
  return word;
}

int count_keys(std::span<const double> keys, double limit) {
  int count = 0;
  for (std::size_t first = 0; first < keys.size(); first += block) {
    count += std::popcount(at_most(&keys[first], limit));
  }
  return count;
}

Kept keep_keys(std::span<double> keys, double low, double high) {
  const double under_low = std::nextafter(low, -1.0);
  Kept kept;
  for (std::size_t first = 0; first < keys.size(); first += block) {
    const std::uint64_t below = at_most(&keys[first], under_low);
    kept.below += std::popcount(below);
    for (auto between = at_most(&keys[first], high) & ~below; between != 0;
         between &= between - 1) {
      keys[kept.between++] = keys[first + std::countr_zero(between)];
    }
  }
  return kept;
}

}  // namespace takens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace takens::kernels {

HWY_EXPORT(keys_of_tile);
HWY_EXPORT(bits_of_tile);
HWY_EXPORT(count_keys);
HWY_EXPORT(keep_keys);

void tile_keys(const Pairs& pairs, Tile tile, double* keys) {
  HWY_DYNAMIC_DISPATCH(keys_of_tile)(pairs, tile, keys);
}

void tile_bits(const Pairs& pairs, Tile tile, double limit, bool intersect, std::uint64_t* words,
               std::size_t stride) {
  HWY_DYNAMIC_DISPATCH(bits_of_tile)(pairs, tile, limit, intersect, words, stride);
}

int count_at_most(std::span<const double> keys, double limit) {
  return HWY_DYNAMIC_DISPATCH(count_keys)(keys, limit);
}

Kept keep_between(std::span<double> keys, double low, double high) {
  return HWY_DYNAMIC_DISPATCH(keep_keys)(keys, low, high);
}

}  // namespace takens::kernels
#endif
