// How many vector operations of each kind the core can issue, when none waits for another.

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "issue_rates_simd.cpp"
#include <benchmark/benchmark.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <array>
#include <cstddef>

HWY_BEFORE_NAMESPACE();
namespace takens::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::ScalableTag<double>;
using Vector = hn::Vec<Tag>;

/// Runs twelve independent chains: six of `first`, and six of `second`.
template <class First, class Second>
HWY_INLINE void issue(benchmark::State& state, First first, Second second) {
  constexpr std::size_t rounds = 1000;
  const Tag tag;
  alignas(64) std::array<double, 2 * rounds> values{};
  for ([[maybe_unused]] const auto iteration : state) {
    benchmark::DoNotOptimize(values);
    const auto start = [&](std::size_t chain) HWY_ATTR { return hn::Set(tag, values[chain]); };
    Vector a = start(0), b = start(1), c = start(2), d = start(3), e = start(4), f = start(5);
    Vector g = start(6), h = start(7), i = start(8), j = start(9), k = start(10), l = start(11);
    for (std::size_t round = 0; round < rounds; ++round) {
      const Vector x = hn::Set(tag, values[round]);
      const double* at = &values[round * 8 % 1024 + 1];
      a = first(a, x, at), b = first(b, x, at + 8), c = first(c, x, at + 16);
      d = first(d, x, at + 24), e = first(e, x, at + 32), f = first(f, x, at + 40);
      g = second(g, x, at + 50), h = second(h, x, at + 58), i = second(i, x, at + 66);
      j = second(j, x, at + 74), k = second(k, x, at + 82), l = second(l, x, at + 90);
    }
    const auto sum = [](Vector u, Vector v, Vector w)
                         HWY_ATTR { return hn::Add(hn::Add(u, v), w); };
    hn::StoreU(sum(sum(a, b, c), sum(d, e, f), hn::Add(sum(g, h, i), sum(j, k, l))), tag,
               values.data());
  }
  state.counters["elements"] = static_cast<double>(12 * rounds * hn::Lanes(tag));
}

HWY_INLINE Vector add(Vector sum, Vector x, const double* /*at*/) { return hn::Add(sum, x); }
HWY_INLINE Vector multiply(Vector product, Vector x, const double* /*at*/) {
  return hn::Mul(product, x);
}
HWY_INLINE Vector fuse(Vector sum, Vector x, const double* /*at*/) { return hn::MulAdd(x, x, sum); }
HWY_INLINE Vector least(Vector low, Vector x, const double* /*at*/) { return hn::Min(low, x); }
HWY_INLINE Vector load(Vector sum, Vector /*x*/, const double* at) {
  return hn::Add(sum, hn::LoadU(Tag(), at));
}

// Six chains of multiply-adds would wait for their own results.
void arithmetic(benchmark::State& state) { issue(state, add, multiply); }
void multiplies(benchmark::State& state) { issue(state, fuse, fuse); }
void additions(benchmark::State& state) { issue(state, add, least); }
void unaligned_loads(benchmark::State& state) { issue(state, load, load); }

}  // namespace takens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace takens {

#define TAKENS_ISSUE_RATE(kind)                                                       \
  HWY_EXPORT(kind);                                                                   \
  void rate_of_##kind(benchmark::State& state) { HWY_DYNAMIC_DISPATCH(kind)(state); } \
  BENCHMARK(rate_of_##kind)->Name("rate/" #kind)

TAKENS_ISSUE_RATE(arithmetic);
TAKENS_ISSUE_RATE(multiplies);
TAKENS_ISSUE_RATE(additions);
TAKENS_ISSUE_RATE(unaligned_loads);

}  // namespace takens
#endif
