// The plain search: each lane ranks the neighbours of its own query.

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "neighbors/tree_search_simd.cpp"
#include <hwy/foreach_target.h>

#include "neighbors/ranking-inl.hpp"
#include "neighbors/walk-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace takens::kernels::HWY_NAMESPACE {

template <class Keys>
class QueryCollector {
 public:
  QueryCollector(const Search& search, const Batch& batch, Row* found)
      : ranking_(search),
        search_(search),
        batch_(batch),
        found_(found),
        list_(ranking_.list_size()) {}

  void start() {
    ranking_.clear(list_.data(), hn::Set(tag, far));
    offered_ = 0;
    tighten();
  }

  const Bound& bound() const { return bound_; }

  HWY_INLINE void take(const Leaf& leaf) {
    std::uint32_t hits = 0;
    for (int lane = 0; lane < lanes(); ++lane) hits |= leaf.hits[lane];
    if (hits == 0) return;
    const Ranking ranking = ranking_;
    while (hits != 0) {
      std::array<double, 4> stamps;
      const auto next = [&](int place) HWY_ATTR {
        const int point = std::countr_zero(hits);
        hits &= hits - 1;
        stamps[place] = search_.stamps[leaf.first_position + point];
        // An infinite distance would turn into NaN as a row is packed into it.
        const Vector distance = hn::Load(tag, leaf.distance[point].data());
        const Mask counts =
            hn::And(batch_.allows(stamps[place]), hn::Lt(distance, hn::Set(tag, far)));
        return hn::IfThenElse(counts, distance, hn::Set(tag, 2 * far));
      };
      const Vector a = next(0);
      const Vector b = next(1);
      const Vector c = next(2);
      const Vector d = next(3);
      ranking.offer(list_.data(), offered_, a, b, c, d, stamps.data());
      offered_ += 4;
    }
    tighten();
  }

  bool finish() {
    std::array<Row*, max_lanes> rows;
    for (int lane = 0; lane < lanes(); ++lane)
      rows[lane] = found_ + batch_.index(lane) * search_.rule.k;
    return ranking_.finish(list_.data(), offered_, [&](int lane) { return rows[lane]; });
  }

 private:
  HWY_INLINE void tighten() {
    hn::Store(ranking_.worst_distance(list_.data()), tag, bound_.distance.data());
    hn::Store(ranking_.worst_stamp(list_.data()), tag, bound_.stamp.data());
  }

  Ranking<Keys> ranking_;
  const Search& search_;
  const Batch& batch_;
  Row* found_;
  Buffer<double> list_;
  int offered_ = 0;
  Bound bound_;
};

void search_tree(const Search& search, Row* found) {
  answer_queries<QueryCollector>(search, search.rule.k < 32 ? 256 : 64, found);
}

}  // namespace takens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace takens::kernels {

HWY_EXPORT(search_tree);

void search_tree(const Search& search, Row* found) {
  HWY_DYNAMIC_DISPATCH(search_tree)(search, found);
}

}  // namespace takens::kernels
#endif
