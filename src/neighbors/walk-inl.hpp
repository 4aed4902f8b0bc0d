// The one traversal of the k-d tree. Each SIMD lane holds a query; nearby queries descend together,
// and a collector keeps what they find. Pruning is exact: the distance to a box is summed in the
// same order as the distance to a point, and rounding is monotonic, so it is never the larger one.

#if defined(TAKENS_NEIGHBORS_WALK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TAKENS_NEIGHBORS_WALK_INL
#undef TAKENS_NEIGHBORS_WALK_INL
#else
#define TAKENS_NEIGHBORS_WALK_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>

#include "neighbors/batch-inl.hpp"
#include "takens/core/execution.hpp"

HWY_BEFORE_NAMESPACE();
namespace takens::kernels::HWY_NAMESPACE {

/// Per query, the (distance, stamp) that a point must come before to matter.
struct Bound {
  PerLane distance;
  PerLane stamp;
};

template <template <class> class Collector, class Keys>
class Walker {
 public:
  template <class... Arguments>
  Walker(const Search& search, const Batch& batch, const Arguments&... arguments)
      : tree_(search.tree), batch_(batch), collector_(search, batch, arguments...) {
    leaf_.distance[no_point].fill(2 * far);
  }

  /// Starts in the leaf of the batch's middle query. False if the collector doubts its result.
  bool answer() {
    collector_.start();
    const KdTree::Node* home = &tree_.node(0);
    int pending = 0;
    while (home->left != 0) {
      const int side = batch_.side_of(*home, batch_.size() / 2);
      pending_[pending++] = home->left + 1 - side;
      home = &tree_.node(home->left + side);
    }
    visit(*home);
    while (pending > 0) pending = advance(pending);
    return collector_.finish();
  }

 private:
  static constexpr int nodes_per_step = 12;

  /// Tests several nodes from the top of the stack without a branch, so that their work overlaps.
  HWY_INLINE int advance(int pending) {
    const int count = std::min(pending, nodes_per_step);
    pending -= count;
    std::array<int, nodes_per_step> taken;
    std::copy_n(&pending_[pending], nodes_per_step, taken.begin());
    std::array<int, nodes_per_step> leaves;
    int found = 0;
    for (const int index : std::span(taken).first(count)) {
      const KdTree::Node& node = tree_.node(index);
      const unsigned interested = bits_of(may_improve(batch_.gap_to<Keys>(tree_.box(index)), node));
      // The first query that cares decides which child comes next.
      const int side = batch_.side_of(node, std::countr_zero(interested) % max_lanes);
      pending_[pending] = node.left + 1 - side;
      pending_[pending + 1] = node.left + side;
      leaves[found] = index;
      const int wanted = static_cast<int>(interested != 0);
      const int is_leaf = static_cast<int>(node.left == 0);
      found += wanted & is_leaf;
      pending += 2 * (wanted & ~is_leaf);
    }
    while (found > 0) visit(tree_.node(leaves[--found]));
    return pending;
  }

  HWY_INLINE Vector limit() const { return hn::Load(tag, collector_.bound().distance.data()); }

  HWY_INLINE Mask may_improve(Vector gap, const KdTree::Node& node) const {
    if constexpr (!Keys::exact) return hn::Lt(gap, limit());
    const Mask earlier = hn::Lt(hn::Set(tag, stamp_of(node.earliest)),
                                hn::Load(tag, collector_.bound().stamp.data()));
    return hn::Or(hn::Lt(gap, limit()), hn::And(hn::Eq(gap, limit()), earlier));
  }

  HWY_INLINE void visit(const KdTree::Node& node) {
    batch_.scan<Keys>(node, limit(), leaf_);
    collector_.take(leaf_);
  }

  const KdTree& tree_;
  const Batch& batch_;
  Collector<Keys> collector_;
  Leaf leaf_;
  /// Sorted by depth, so that each depth has at most the children of one step.
  std::array<int, std::size_t{2} * nodes_per_step * KdTree::max_depth> pending_;
};

/// Answers every query with packed keys, and again with exact ones where that was in doubt. Once
/// doubts outnumber successes, as ties make them in rounded data, the first attempt is skipped.
template <template <class> class Collector, class... Arguments>
void answer_queries(const Search& search, int queries_per_task, const Arguments&... arguments) {
  std::atomic<int> credit = 4;
  parallel_blocks(search.queries.size(), queries_per_task, [&](int begin, int end) HWY_ATTR {
    Batch batch(search);
    Walker<Collector, PackedKeys> packed(search, batch, arguments...);
    Walker<Collector, ExactKeys> exact(search, batch, arguments...);
    int gain = 0;
    for (int first = begin; first < end; first += lanes()) {
      batch.load(first, std::min(lanes(), end - first));
      const bool attempt = credit + gain > 0;
      const bool certain = attempt && packed.answer();
      if (attempt) gain += certain ? 1 : -1;
      if (!certain) exact.answer();
    }
    credit += gain;
  });
}

}  // namespace takens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
