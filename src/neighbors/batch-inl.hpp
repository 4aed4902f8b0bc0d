// A batch of nearby queries, one in each SIMD lane, and their distances to boxes and points.

#if defined(TAKENS_NEIGHBORS_BATCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TAKENS_NEIGHBORS_BATCH_INL
#undef TAKENS_NEIGHBORS_BATCH_INL
#else
#define TAKENS_NEIGHBORS_BATCH_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "neighbors/keys-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace takens::kernels::HWY_NAMESPACE {

struct alignas(64) PerLane : std::array<double, max_lanes> {};

/// The points of a leaf, as the queries see them.
struct Leaf {
  /// The place after the points is always `far`. It is where countr_zero puts an empty set.
  std::array<PerLane, no_point + 1> distance;
  /// Per query, a bit for each point that lies within its limit, whether or not it is allowed.
  alignas(64) std::array<std::uint64_t, max_lanes> hits;
  int first_position;
};

class Batch {
 public:
  explicit Batch(const Search& search) : search_(search), coordinates_(search.tree.dimension()) {}

  /// Takes the queries at these places of the search's order. Spare lanes repeat the last.
  void load(int first, int size) {
    first_ = first;
    size_ = size;
    const int theiler = search_.rule.theiler;
    for (int lane = 0; lane < lanes(); ++lane) {
      const Row row = search_.queries.rows[index(lane)];
      for (std::size_t axis = 0; axis < coordinates_.size(); ++axis) {
        coordinates_[axis][lane] = search_.queries.axes[axis][row];
      }
      const RowRange segment = segment_of(row, search_.rule.segments);
      first_excluded_[lane] = std::max(stamp_of(row) - theiler, stamp_of(segment.begin));
      last_excluded_[lane] = std::min(stamp_of(row) + theiler, stamp_of(segment.end - 1));
    }
  }

  int size() const { return size_; }
  std::ptrdiff_t place(int lane) const { return first_ + std::min(lane, size_ - 1); }
  std::ptrdiff_t index(int lane) const { return search_.order[place(lane)]; }

  /// 0 or 1: the child of `node` that a query falls into.
  HWY_INLINE int side_of(const KdTree::Node& node, int lane) const {
    return static_cast<int>(coordinates_[node.axis][lane] > node.split);
  }

  /// The queries that may have the point with this stamp as a neighbour.
  HWY_INLINE Mask allows(double stamp) const {
    return hn::Or(hn::Lt(hn::Set(tag, stamp), hn::Load(tag, first_excluded_.data())),
                  hn::Gt(hn::Set(tag, stamp), hn::Load(tag, last_excluded_.data())));
  }

  /// The squared distance to a box.
  template <class Keys>
  HWY_INLINE Vector gap_to(const double* box) const {
    Vector sum = hn::Zero(tag);
    for (const PerLane& values : coordinates_) {
      const Vector query = hn::Load(tag, values.data());
      const Vector closest = hn::Min(hn::Max(query, hn::Set(tag, box[0])), hn::Set(tag, box[1]));
      sum = Keys::add_square(sum, hn::Sub(query, closest));
      box += 2;
    }
    return sum;
  }

  template <class Keys>
  HWY_INLINE void scan(const KdTree::Node& node, Vector limit, Leaf& leaf) const {
    const hn::RebindToUnsigned<Tag> set_tag;
    auto hits = hn::Zero(set_tag);
    auto bit = hn::Set(set_tag, 1);
    const auto note = [&](int point, Vector distance) HWY_ATTR {
      hn::Store(distance, tag, leaf.distance[point].data());
      const auto within = hn::RebindMask(set_tag, hn::Le(distance, limit));
      hits = hn::IfThenElse(within, hn::Or(hits, bit), hits);
      bit = hn::Add(bit, bit);
    };
    const std::span<const PerLane> coordinates = coordinates_;
    const std::size_t dimension = coordinates.size();
    const int size = node.end - node.begin;
    const double* point = search_.tree.coordinates(node.begin);
    for (int first = 0; first < size; first += KdTree::group_size, point += 3 * dimension) {
      Vector a = hn::Zero(tag);
      Vector b = a;
      Vector c = a;
      Vector d = a;
      for (const PerLane& values : coordinates) {
        const Vector query = hn::Load(tag, values.data());
        a = Keys::add_square(a, hn::Sub(query, hn::Set(tag, point[0])));
        b = Keys::add_square(b, hn::Sub(query, hn::Set(tag, point[dimension])));
        c = Keys::add_square(c, hn::Sub(query, hn::Set(tag, point[2 * dimension])));
        d = Keys::add_square(d, hn::Sub(query, hn::Set(tag, point[3 * dimension])));
        ++point;
      }
      note(first, a);
      note(first + 1, b);
      note(first + 2, c);
      note(first + 3, d);
    }
    const auto in_leaf = hn::Set(set_tag, (std::uint64_t{1} << size) - 1);
    hn::Store(hn::And(hits, in_leaf), set_tag, leaf.hits.data());
    leaf.first_position = node.begin;
  }

 private:
  const Search& search_;
  int first_ = 0;
  int size_ = 0;
  std::vector<PerLane> coordinates_;
  PerLane first_excluded_;
  PerLane last_excluded_;
};

}  // namespace takens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
