// Two ways to keep a (distance, row) pair per SIMD lane in a slot of memory, and to order such
// pairs.

#if defined(TAKENS_NEIGHBORS_KEYS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TAKENS_NEIGHBORS_KEYS_INL
#undef TAKENS_NEIGHBORS_KEYS_INL
#else
#define TAKENS_NEIGHBORS_KEYS_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstdint>

#include "neighbors/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace takens::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<double, max_lanes>;
using Vector = hn::Vec<Tag>;
using Mask = hn::Mask<Tag>;
inline constexpr Tag tag;

HWY_INLINE int lanes() { return static_cast<int>(hn::Lanes(tag)); }

HWY_INLINE unsigned bits_of(Mask mask) {
  std::array<std::uint8_t, 8> bytes;
  hn::StoreMaskBits(tag, mask, bytes.data());
  return bytes[0];
}

/// Compares distances, then rows. A slot is a vector of distances and one of stamps.
class ExactKeys {
 public:
  static constexpr bool exact = true;

  explicit ExactKeys(const Search& /*search*/) {}

  static HWY_INLINE int slot_size() { return 2 * lanes(); }

  static HWY_INLINE Vector add_square(Vector sum, Vector difference) {
    return hn::Add(sum, hn::Mul(difference, difference));
  }

  static HWY_INLINE void put(double* slot, Vector distance, double stamp) {
    store(slot, distance, hn::Set(tag, stamp));
  }

  static HWY_INLINE void exchange(double* low_slot, double* high_slot) {
    Vector low = hn::Load(tag, low_slot);
    Vector low_stamp = stamps_in(low_slot);
    Vector high = hn::Load(tag, high_slot);
    Vector high_stamp = stamps_in(high_slot);
    order(low, low_stamp, high, high_stamp);
    store(low_slot, low, low_stamp);
    store(high_slot, high, high_stamp);
  }

  /// Sorts four pairs into the slots from `slot` to `last`.
  static HWY_INLINE void insert(double* slot, const double* last, Vector a, Vector b, Vector c,
                                Vector d, const double* stamps) {
    Vector a_stamp = hn::Set(tag, stamps[0]);
    Vector b_stamp = hn::Set(tag, stamps[1]);
    Vector c_stamp = hn::Set(tag, stamps[2]);
    Vector d_stamp = hn::Set(tag, stamps[3]);
    for (; slot <= last; slot += slot_size()) {
      Vector kept = hn::Load(tag, slot);
      Vector kept_stamp = stamps_in(slot);
      order(kept, kept_stamp, a, a_stamp);
      order(kept, kept_stamp, b, b_stamp);
      order(kept, kept_stamp, c, c_stamp);
      order(kept, kept_stamp, d, d_stamp);
      store(slot, kept, kept_stamp);
    }
  }

  static HWY_INLINE Vector limit_of(const double* slot) { return hn::Load(tag, slot); }
  static HWY_INLINE Vector stamps_in(const double* slot) { return hn::Load(tag, slot + lanes()); }
  static HWY_INLINE Row row_in(const double* slot, int lane) {
    return static_cast<Row>(std::bit_cast<std::uint64_t>(slot[lanes() + lane]));
  }

 private:
  static HWY_INLINE void store(double* slot, Vector distance, Vector stamp) {
    hn::Store(distance, tag, slot);
    hn::Store(stamp, tag, slot + lanes());
  }

  static HWY_INLINE void order(Vector& low, Vector& low_stamp, Vector& high, Vector& high_stamp) {
    const Mask swap =
        hn::Or(hn::Lt(high, low), hn::And(hn::Eq(high, low), hn::Lt(high_stamp, low_stamp)));
    const Vector lower = hn::Min(low, high);
    const Vector lower_stamp = hn::IfThenElse(swap, high_stamp, low_stamp);
    high = hn::Max(low, high);
    high_stamp = hn::IfThenElse(swap, low_stamp, high_stamp);
    low = lower;
    low_stamp = lower_stamp;
  }
};

/// Faster, and a little wrong: distances are summed with fused multiply-adds, and the row replaces
/// their lowest bits, so that a minimum and a maximum sort both. Two keys are in the exact order if
/// the second lies beyond the limit of the first.
class PackedKeys {
 public:
  static constexpr bool exact = false;

  explicit PackedKeys(const Search& search)
      : row_bits_(std::bit_ceil(static_cast<std::uint64_t>(search.tree.last_row()) + 1) - 1),
        // In units of 2^-52, a key is off by at most the row's bits plus one per rounding.
        slack_(1 + 0x1p-50 * (static_cast<double>(row_bits_) + search.tree.dimension() + 2)) {}

  static HWY_INLINE int slot_size() { return lanes(); }

  static HWY_INLINE Vector add_square(Vector sum, Vector difference) {
    return hn::MulAdd(difference, difference, sum);
  }

  HWY_INLINE void put(double* slot, Vector distance, double stamp) const {
    hn::Store(pack(distance, stamp), tag, slot);
  }

  static HWY_INLINE void exchange(double* low_slot, double* high_slot) {
    Vector low = hn::Load(tag, low_slot);
    Vector high = hn::Load(tag, high_slot);
    order(low, high);
    hn::Store(low, tag, low_slot);
    hn::Store(high, tag, high_slot);
  }

  HWY_INLINE void insert(double* slot, const double* last, Vector a, Vector b, Vector c, Vector d,
                         const double* stamps) const {
    a = pack(a, stamps[0]);
    b = pack(b, stamps[1]);
    c = pack(c, stamps[2]);
    d = pack(d, stamps[3]);
    do {
      Vector kept = hn::Load(tag, slot);
      order(kept, a);
      order(kept, b);
      order(kept, c);
      order(kept, d);
      hn::Store(kept, tag, slot);
      slot += slot_size();
    } while (slot != last);
    hn::Store(hn::Min(hn::Load(tag, slot), hn::Min(hn::Min(a, b), hn::Min(c, d))), tag, slot);
  }

  HWY_INLINE Vector limit_of(const double* slot) const {
    return hn::Mul(hn::Load(tag, slot), hn::Set(tag, slack_));
  }
  HWY_INLINE Row row_in(const double* slot, int lane) const {
    return static_cast<Row>(std::bit_cast<std::uint64_t>(slot[lane]) & row_bits_);
  }

 private:
  HWY_INLINE Vector pack(Vector distance, double stamp) const {
    const Vector mask = hn::BitCast(tag, hn::Set(hn::RebindToUnsigned<Tag>(), row_bits_));
    return hn::Or(hn::AndNot(mask, distance), hn::And(mask, hn::Set(tag, stamp)));
  }

  static HWY_INLINE void order(Vector& low, Vector& high) {
    const Vector lower = hn::Min(low, high);
    high = hn::Max(low, high);
    low = lower;
  }

  std::uint64_t row_bits_;
  double slack_;
};

}  // namespace takens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
