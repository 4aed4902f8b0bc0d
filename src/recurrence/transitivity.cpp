#include <atomic>

#include "recurrence/bit_counts.hpp"
#include "takens/core/execution.hpp"

namespace takens {
namespace {

/// Stripes are held up to about so many cells. Each group of them needs one pass over the rest.
constexpr std::int64_t most_held_cells = 400'000'000;

/// The ordered pairs of neighbours that the vectors of a whole stripe have.
std::int64_t count_triples(const RecurrencePlot& plot, const Stripe& stripe) {
  std::int64_t triples = 0;
  for (int i = stripe.top(); i < stripe.positions().end; ++i) {
    if (!plot.pairs().first().has(i)) continue;
    const std::int64_t degree =
        kernels::count_cells(stripe, {i, i + 1}, {0, plot.size()}, false) - 1;
    triples += degree * (degree - 1);
  }
  return triples;
}

}  // namespace

double transitivity(const RecurrencePlot& plot) {
  constexpr int height = Stripe::height;
  const int size = plot.size();
  const auto group_height =
      height * static_cast<int>(std::max<std::int64_t>(1, most_held_cells / (size + 1) / height));
  std::int64_t triples = 0;
  std::atomic<std::int64_t> triangles = 0;
  Stripe passing(plot);
  for (int top = 0; top < size; top += group_height) {
    report_progress({.unit = "vectors of the network", .done = top, .total = size});
    const int bottom = std::min(size, top + group_height);
    std::vector<Stripe> held;
    for (int next = top; next < bottom; next += height) {
      held.emplace_back(plot).fill(next, 0);
      triples += count_triples(plot, held.back());
    }
    for (int next = top; next < size; next += height) {
      if (next >= bottom) passing.fill(next, next);
      const Stripe& far = next < bottom ? held[(next - top) / height] : passing;
      parallel_blocks(std::min(bottom, next + height) - top, 64, [&](int begin, int end) {
        std::int64_t found = 0;
        for (int index = begin; index < end; ++index) {
          found += kernels::count_triangles(held[index / height], top + index, far);
        }
        triangles += found;
      });
    }
  }
  return triples == 0 ? missing : 6 * static_cast<double>(triangles) / static_cast<double>(triples);
}

}  // namespace takens
