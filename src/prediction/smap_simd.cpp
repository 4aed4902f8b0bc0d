// Each SIMD lane holds one library point. A chunk of the library at a time, the products that the
// normal equations need are tabulated once, and then multiplied by the weights of every θ.

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "prediction/smap_simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// The maths functions need highway.h first.
#include <hwy/contrib/math/math-inl.h>

#include <algorithm>
#include <cmath>

#include "prediction/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace takens::kernels::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using SmapTag = hn::CappedTag<double, prediction_lanes>;
constexpr std::ptrdiff_t chunk = SmapLibrary::chunk;

struct DistanceSummary {
  double count;
  double mean;
  double least;
};

/// Writes the distance to every library point, or infinity for those that are left out.
DistanceSummary measure_distances(const double* query, RowRange excluded, SmapSums& sums) {
  const SmapTag tag;
  const SmapLibrary& library = sums.library;
  auto count = hn::Zero(tag), total = hn::Zero(tag), least = hn::Set(tag, HUGE_VAL);
  for (int at = 0; at < library.padded_size(); at += static_cast<int>(hn::Lanes(tag))) {
    auto squares = hn::Zero(tag);
    for (int axis = 0; axis < library.dimension(); ++axis) {
      const auto step =
          hn::Sub(hn::Load(tag, library.column(axis) + at), hn::Set(tag, query[axis]));
      squares = hn::MulAdd(step, step, squares);
    }
    const auto row = hn::Load(tag, library.rows() + at);
    const auto counts =
        hn::Or(hn::Lt(row, hn::Set(tag, excluded.begin)), hn::Ge(row, hn::Set(tag, excluded.end)));
    const auto distance = hn::IfThenElse(counts, hn::Sqrt(squares), hn::Set(tag, HUGE_VAL));
    hn::Store(distance, tag, &sums.distances[at]);
    count = hn::Add(count, hn::IfThenElseZero(counts, hn::Set(tag, 1)));
    total = hn::Add(total, hn::IfThenElseZero(counts, distance));
    least = hn::Min(least, distance);
  }
  const double points = hn::GetLane(hn::SumOfLanes(tag, count));
  return {points, hn::GetLane(hn::SumOfLanes(tag, total)) / points,
          hn::GetLane(hn::MinOfLanes(tag, least))};
}

int position_of(double distance, const double* distances) {
  const SmapTag tag;
  for (int at = 0;; at += static_cast<int>(hn::Lanes(tag))) {
    const auto found = hn::Eq(hn::Load(tag, distances + at), hn::Set(tag, distance));
    if (!hn::AllFalse(tag, found)) return at + static_cast<int>(hn::FindFirstTrue(tag, found));
  }
}

/// The first products are 1 * u[j], which is u itself, so the others are made from them.
void tabulate_products(int first, SmapSums& sums) {
  const SmapTag tag;
  const std::size_t lanes = hn::Lanes(tag);
  const int dimension = sums.library.dimension();
  double* const u = sums.products.data();
  double* out = u + chunk;
  for (int index = 0; index <= dimension; ++index, out += chunk) {
    const double* column = sums.library.column(index);
    const auto center = hn::Set(tag, column[sums.nearest]);
    for (std::size_t at = 0; at < chunk; at += lanes) {
      hn::Store(hn::Sub(hn::Load(tag, column + first + at), center), tag, out + at);
    }
  }
  for (int i = 1; i <= dimension; ++i) {
    for (int j = i; j <= dimension + 1; ++j, out += chunk) {
      for (std::size_t at = 0; at < chunk; at += lanes) {
        hn::Store(hn::Mul(hn::Load(tag, u + i * chunk + at), hn::Load(tag, u + j * chunk + at)),
                  tag, out + at);
      }
    }
  }
}

/// Squared weights relative to the nearest point's, so that they never all vanish.
void tabulate_weights(const double* distances, double least, double rate, double* weights) {
  const SmapTag tag;
  for (std::size_t at = 0; at < chunk; at += hn::Lanes(tag)) {
    const auto distance = hn::Load(tag, distances + at);
    const auto exponent = hn::Mul(hn::Sub(hn::Set(tag, least), distance), hn::Set(tag, rate));
    // An infinite distance fails this at any rate: it gives minus infinity or NaN.
    const auto counts = hn::Gt(exponent, hn::Set(tag, lowest_exponent));
    const auto weight = rate == 0 ? hn::Set(tag, 1) : hn::Exp(tag, exponent);
    hn::Store(hn::IfThenElseZero(counts, weight), tag, weights + at);
  }
}

void multiply_weights(const double* first, const double* second, double* weights) {
  const SmapTag tag;
  const auto lowest = hn::Set(tag, std::exp(lowest_exponent));
  for (std::size_t at = 0; at < chunk; at += hn::Lanes(tag)) {
    const auto weight = hn::Mul(hn::Load(tag, first + at), hn::Load(tag, second + at));
    hn::Store(hn::IfThenElseZero(hn::Gt(weight, lowest), weight), tag, weights + at);
  }
}

/// Two rows of weights times four of products, added to the lanes of `first` and `second`.
HWY_INLINE void add_tile(const double* weights, const double* products, double* first,
                         double* second) {
  const SmapTag tag;
  const std::size_t lanes = hn::Lanes(tag);
  const auto load = [&](const double* totals, int index)
                        HWY_ATTR { return hn::Load(tag, totals + index * lanes); };
  auto a0 = load(first, 0), a1 = load(first, 1), a2 = load(first, 2), a3 = load(first, 3);
  auto b0 = load(second, 0), b1 = load(second, 1), b2 = load(second, 2), b3 = load(second, 3);
  for (std::size_t at = 0; at < chunk; at += lanes) {
    const auto a = hn::Load(tag, weights + at), b = hn::Load(tag, weights + chunk + at);
    const auto add = [&](int index, auto& a_total, auto& b_total) HWY_ATTR {
      const auto product = hn::Load(tag, products + index * chunk + at);
      a_total = hn::MulAdd(a, product, a_total);
      b_total = hn::MulAdd(b, product, b_total);
    };
    add(0, a0, b0);
    add(1, a1, b1);
    add(2, a2, b2);
    add(3, a3, b3);
  }
  const auto store = [&](int index, auto a_total, auto b_total) HWY_ATTR {
    hn::Store(a_total, tag, first + index * lanes);
    hn::Store(b_total, tag, second + index * lanes);
  };
  store(0, a0, b0);
  store(1, a1, b1);
  store(2, a2, b2);
  store(3, a3, b3);
}

bool sum_smap(const double* query, RowRange excluded, SmapSums& sums) {
  const SmapTag tag;
  const std::size_t lanes = hn::Lanes(tag);
  const auto [count, mean, least] = measure_distances(query, excluded, sums);
  if (count <= sums.library.dimension() || !std::isfinite(mean)) return false;
  sums.nearest = position_of(least, sums.distances.data());

  const auto weights = [&](int theta) { return &sums.weights[theta * chunk]; };
  const std::size_t per_theta = sums.product_count * lanes;
  std::fill_n(sums.lane_totals.data(), sums.theta_count * per_theta, 0);
  for (int first = 0; first < sums.library.padded_size(); first += chunk) {
    tabulate_products(first, sums);
    for (int theta = 0; theta < std::ssize(sums.thetas); ++theta) {
      if (const auto& addends = sums.addends[theta]) {
        multiply_weights(weights((*addends)[0]), weights((*addends)[1]), weights(theta));
      } else {
        const double rate = mean > 0 ? 2 * sums.thetas[theta] / mean : 0;
        tabulate_weights(&sums.distances[first], least, rate, weights(theta));
      }
    }
    for (int theta = 0; theta < sums.theta_count; theta += SmapSums::tile_thetas) {
      for (int product = 0; product < sums.product_count; product += SmapSums::tile_products) {
        double* totals = &sums.lane_totals[theta * per_theta + product * lanes];
        add_tile(weights(theta), &sums.products[product * chunk], totals, totals + per_theta);
      }
    }
  }
  for (std::size_t index = 0; index < sums.totals.size(); ++index) {
    sums.totals[index] =
        hn::GetLane(hn::SumOfLanes(tag, hn::Load(tag, &sums.lane_totals[index * lanes])));
  }
  return true;
}

}  // namespace takens::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace takens::kernels {

HWY_EXPORT(sum_smap);

bool sum_smap(const double* query, RowRange excluded, SmapSums& sums) {
  return HWY_DYNAMIC_DISPATCH(sum_smap)(query, excluded, sums);
}

}  // namespace takens::kernels
#endif
