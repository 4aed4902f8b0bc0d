// The search that serves all siblings. The parent's tree is walked once; each point that it finds
// for a query is then ranked with a sibling in each lane. A sibling's squared distance is the
// parent's plus one term, so a point beyond the worst k-th distance among them helps none.

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "neighbors/sibling_search_simd.cpp"
#include <hwy/foreach_target.h>

#include "neighbors/ranking-inl.hpp"
#include "neighbors/walk-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace takens::kernels::HWY_NAMESPACE {

template <class Keys>
class SiblingCollector {
 public:
  SiblingCollector(const Search& search, const Batch& batch, const SiblingValues& values,
                   Row* found)
      : ranking_(search),
        search_(search),
        batch_(batch),
        values_(values),
        found_(found),
        lists_(static_cast<std::size_t>(values.width) * ranking_.list_size()) {}

  void start() {
    bound_.distance.fill(unwanted);
    bound_.stamp.fill(far);
    for (int query = 0; query < batch_.size(); ++query) {
      Queue& queue = queues_[query];
      queue.count = 0;
      queue.offered = 0;
      queue.own_values = values_.by_query + batch_.place(query) * values_.width;
      for (int sibling = 0; sibling < values_.width; sibling += lanes()) {
        const Mask wanted = hn::Lt(hn::Load(tag, queue.own_values + sibling), hn::Set(tag, absent));
        ranking_.clear(list(query, sibling),
                       hn::IfThenElse(wanted, hn::Set(tag, far), hn::Set(tag, unwanted)));
        if (!hn::AllFalse(tag, wanted)) bound_.distance[query] = far;
      }
    }
  }

  const Bound& bound() const { return bound_; }

  HWY_INLINE void take(const Leaf& leaf) {
    unsigned served = 0;
    for (int lane = 0; lane < lanes(); ++lane) served |= unsigned{leaf.hits[lane] != 0} << lane;
    const double* const stamps = &search_.stamps[leaf.first_position];
    const std::ptrdiff_t width = values_.width;
    const double* const values = values_.by_position + leaf.first_position * width;
    for (; served != 0; served &= served - 1) {
      const int query = std::countr_zero(served);
      Queue& queue = queues_[query];
      int count = queue.count;
      for (auto hits = leaf.hits[query]; hits != 0; hits &= hits - 1) {
        const int point = std::countr_zero(hits);
        queue.distance[count] = leaf.distance[point][query];
        queue.stamp[count] = stamps[point];
        queue.values[count] = values + point * width;
        count += static_cast<int>((bits_of(batch_.allows(stamps[point])) >> query) & 1U);
      }
      queue.count = count;
      if (count >= worth_ranking) rank(query);
    }
  }

  bool finish() {
    const std::ptrdiff_t k = search_.rule.k;
    for (int query = 0; query < batch_.size(); ++query) {
      Queue& queue = queues_[query];
      std::fill_n(&queue.distance[queue.count], 3, 2 * far);
      std::fill_n(&queue.values[queue.count], 3, queue.own_values);
      queue.count = block_count(queue.count, 4) * 4;
      rank(query);
      Row* const rows = found_ + batch_.index(query) * values_.width * k;
      for (int sibling = 0; sibling < values_.width; sibling += lanes()) {
        const auto rows_of = [&](int lane) { return rows + (sibling + lane) * k; };
        if (!ranking_.finish(list(query, sibling), queue.offered, rows_of)) return false;
      }
    }
    return true;
  }

 private:
  static constexpr int worth_ranking = 8;

  /// The points that wait for one query.
  struct Queue {
    static constexpr int capacity = KdTree::leaf_size + worth_ranking + 4;

    std::array<double, capacity> distance{};  ///< In the parent.
    std::array<double, capacity> stamp{};
    std::array<const double*, capacity> values{};
    int count = 0;
    int offered = 0;
    const double* own_values = nullptr;
  };

  double* list(std::size_t query, int sibling) {
    return &lists_[(query * values_.width + sibling) / lanes() * ranking_.list_size()];
  }

  /// Ranks the queue in fours, leaves the rest waiting, and tightens the query's bound.
  HWY_INLINE void rank(int query) {
    Queue& queue = queues_[query];
    const Ranking ranking = ranking_;
    const int width = values_.width;
    const int ranked = queue.count / 4 * 4;
    const double* const own_values = queue.own_values;
    double* const first_list = list(query, 0);
    for (int first = 0; first < ranked; first += 4, queue.offered += 4) {
      // Copies, which no store into a list can change, stay in registers.
      const auto four = [first](const auto& all) {
        return std::array{all[first], all[first + 1], all[first + 2], all[first + 3]};
      };
      const auto in_parent = four(queue.distance);
      const auto stamps = four(queue.stamp);
      const auto theirs = four(queue.values);
      double* kept = first_list;
      for (int sibling = 0; sibling < width; sibling += lanes(), kept += ranking.list_size()) {
        const Vector own = hn::Load(tag, own_values + sibling);
        const auto distance = [&](int next) HWY_ATTR {
          return Keys::add_square(hn::Set(tag, in_parent[next]),
                                  hn::Sub(own, hn::Load(tag, theirs[next] + sibling)));
        };
        ranking.offer(kept, queue.offered, distance(0), distance(1), distance(2), distance(3),
                      stamps.data());
      }
    }
    std::copy_n(&queue.distance[ranked], 4, queue.distance.begin());
    std::copy_n(&queue.stamp[ranked], 4, queue.stamp.begin());
    std::copy_n(&queue.values[ranked], 4, queue.values.begin());
    queue.count -= ranked;

    Vector distance = hn::Set(tag, unwanted);
    Vector stamp = distance;
    const double* kept = first_list;
    for (int sibling = 0; sibling < width; sibling += lanes(), kept += ranking.list_size()) {
      distance = hn::Max(distance, ranking.worst_distance(kept));
      stamp = hn::Max(stamp, ranking.worst_stamp(kept));
    }
    bound_.distance[query] = hn::GetLane(hn::MaxOfLanes(tag, distance));
    if constexpr (Keys::exact) bound_.stamp[query] = hn::GetLane(hn::MaxOfLanes(tag, stamp));
  }

  Ranking<Keys> ranking_;
  const Search& search_;
  const Batch& batch_;
  const SiblingValues& values_;
  Row* found_;
  Buffer<double> lists_;
  std::array<Queue, max_lanes> queues_;
  Bound bound_;
};

void search_siblings(const Search& search, const SiblingValues& values, Row* found) {
  answer_queries<SiblingCollector>(search, 32, values, found);
}

}  // namespace takens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace takens::kernels {

HWY_EXPORT(search_siblings);

void search_siblings(const Search& search, const SiblingValues& values, Row* found) {
  HWY_DYNAMIC_DISPATCH(search_siblings)(search, values, found);
}

}  // namespace takens::kernels
#endif
