// Keeps the k best (distance, row) pairs of every SIMD lane, sorted, in a list of slots. Pairs are
// offered four at a time. A short list takes them in at once; a long one lets them wait in further
// slots, and merges those in with a bitonic network.

#if defined(TAKENS_NEIGHBORS_RANKING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TAKENS_NEIGHBORS_RANKING_INL
#undef TAKENS_NEIGHBORS_RANKING_INL
#else
#define TAKENS_NEIGHBORS_RANKING_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <bit>

#include "neighbors/keys-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace takens::kernels::HWY_NAMESPACE {

/// The starting distance of a lane that wants no neighbours: nothing can improve on it.
inline constexpr double unwanted = -1;

template <class Keys>
class Ranking {
 public:
  explicit Ranking(const Search& search)
      : keys_(search),
        k_(search.rule.k),
        kept_(Keys::exact ? k_ : k_ + 1),
        room_(k_ < shortest_long_list ? 0 : static_cast<int>(std::bit_floor(k_ / 2U))) {}

  /// The doubles in one list.
  int list_size() const { return (kept_ + room_) * Keys::slot_size(); }

  HWY_INLINE void clear(double* list, Vector start) const {
    for (int place = 0; place < kept_ * Keys::slot_size(); place += lanes()) {
      hn::Store(start, tag, list + place);
    }
  }

  /// `offered` counts the pairs that the list has been offered before.
  HWY_INLINE void offer(double* list, int offered, Vector a, Vector b, Vector c, Vector d,
                        const double* stamps) const {
    if (room_ == 0) return keys_.insert(list, slot(list, kept_ - 1), a, b, c, d, stamps);
    const int free = kept_ + waiting(offered);
    keys_.put(slot(list, free), a, stamps[0]);
    keys_.put(slot(list, free + 1), b, stamps[1]);
    keys_.put(slot(list, free + 2), c, stamps[2]);
    keys_.put(slot(list, free + 3), d, stamps[3]);
    if (waiting(offered + 4) == 0) merge(list, kept_, room_);
  }

  /// Only a point before (worst_distance, worst_stamp) can still change the result.
  HWY_INLINE Vector worst_distance(const double* list) const {
    return keys_.limit_of(slot(list, k_ - 1));
  }
  HWY_INLINE Vector worst_stamp(const double* list) const {
    if constexpr (Keys::exact) return Keys::stamps_in(slot(list, k_ - 1));
    return hn::Set(tag, far);
  }

  /// Completes the list, and writes each lane's neighbours to rows_of(lane). False if the order may
  /// not be the exact one.
  template <class RowsOf>
  HWY_INLINE bool finish(double* list, int offered, RowsOf rows_of) const {
    if (room_ > 0 && waiting(offered) > 0) {
      const int room = static_cast<int>(std::bit_ceil<unsigned>(waiting(offered)));
      for (int free = waiting(offered); free < room; ++free) {
        keys_.put(slot(list, kept_ + free), hn::Set(tag, 2 * far), 0);
      }
      merge(list, kept_, room);
    }
    if (!Keys::exact && in_doubt(list)) return false;
    for (int rank = 0; rank < k_; ++rank) {
      for (int lane = 0; lane < lanes(); ++lane)
        rows_of(lane)[rank] = keys_.row_in(slot(list, rank), lane);
    }
    const Vector worst = hn::Load(tag, slot(list, k_ - 1));
    const Mask lacking = hn::Or(hn::Lt(worst, hn::Zero(tag)), hn::Ge(worst, hn::Set(tag, far)));
    for (unsigned bits = bits_of(lacking); bits != 0; bits &= bits - 1) {
      rows_of(std::countr_zero(bits))[0] = no_row;
    }
    return true;
  }

 private:
  static constexpr int shortest_long_list = Keys::exact ? 16 : 32;

  static HWY_INLINE auto* slot(auto* list, int index) { return list + index * Keys::slot_size(); }
  HWY_INLINE int waiting(int offered) const { return offered & (room_ - 1); }

  /// Leaves the best of `kept` sorted slots and the `room` behind them, a power of 2, in the first.
  static HWY_NOINLINE void merge(double* list, int kept, int room) {
    for (int half = 1; half < room; half *= 2) {
      for (int middle = half; middle < room; middle += 2 * half)
        fold(slot(list, kept + middle), half);
      sort_bitonic(slot(list, kept), room, half / 2);
    }
    fold(slot(list, kept), room);
    sort_bitonic(list, kept, static_cast<int>(std::bit_ceil<unsigned>(kept)) / 2);
  }

  /// Of two sorted runs that meet at `middle`, leaves the lower values in the first.
  static HWY_INLINE void fold(double* middle, int count) {
    for (int away = 0; away < count; ++away)
      Keys::exchange(slot(middle, -1 - away), slot(middle, away));
  }

  /// Sorts each run of 2 × `gap` slots that rises and then falls. Runs are counted from the end, so
  /// that a short first one stands for a whole one that starts with -∞.
  static HWY_INLINE void sort_bitonic(double* list, int count, int gap) {
    double* const last = slot(list, count - 1);
    const auto one_stage = [&](int from, int apart) HWY_ATTR {
      for (int run = from; run + apart < count; run += 2 * apart) {
        for (int back = run; back < std::min(run + apart, count - apart); ++back) {
          Keys::exchange(slot(last, -back - apart), slot(last, -back));
        }
      }
    };
    for (; gap > 1; gap /= 4) {
      const int half = gap / 2;
      const int whole_runs = count & -(2 * gap);
      for (int run = 0; run < whole_runs; run += 2 * gap) {
        for (int back = run; back < run + half; ++back) {
          two_stages(slot(last, -back - 3 * half), slot(last, -back - 2 * half),
                     slot(last, -back - half), slot(last, -back));
        }
      }
      one_stage(whole_runs, gap);
      one_stage(whole_runs, half);
    }
    if (gap == 1) one_stage(0, 1);
  }

  /// Told that the slots are distinct, the compiler loads and stores each only once.
  static HWY_INLINE void two_stages(double* HWY_RESTRICT a, double* HWY_RESTRICT b,
                                    double* HWY_RESTRICT c, double* HWY_RESTRICT d) {
    Keys::exchange(a, c);
    Keys::exchange(b, d);
    Keys::exchange(a, b);
    Keys::exchange(c, d);
  }

  /// An inexact list has one more slot, for the runner-up, so that this sees every close call.
  HWY_INLINE bool in_doubt(const double* list) const {
    const Vector first = hn::Load(tag, list);
    // Near underflow, errors are not relative, and a processor may be set to flush a packed row.
    Mask doubt = hn::Lt(first, hn::Set(tag, 1 / far));
    for (int rank = 1; rank < kept_; ++rank) {
      const Vector next = hn::Load(tag, slot(list, rank));
      doubt = hn::Or(doubt, hn::And(hn::Le(next, keys_.limit_of(slot(list, rank - 1))),
                                    hn::Lt(next, hn::Set(tag, far))));
    }
    return !hn::AllFalse(tag, hn::And(doubt, hn::Ge(first, hn::Zero(tag))));
  }

  Keys keys_;
  int k_;
  int kept_;
  int room_;  ///< For the pairs that wait.
};

}  // namespace takens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
