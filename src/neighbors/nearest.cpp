#include "takens/neighbors/nearest.hpp"

#include <algorithm>
#include <cmath>

#include "neighbors/kernels.hpp"
#include "takens/core/error.hpp"
#include "takens/core/execution.hpp"

namespace takens {
namespace {

/// The siblings that share a walk take at most about this much memory.
constexpr std::size_t bytes_per_walk = std::size_t{128} << 20U;
constexpr int most_siblings_per_walk = 64;

/// Gathers the complete results from rows that lie `stride` apart.
Neighbors complete_results(std::span<const Row> queries, int k, const Row* found,
                           std::size_t stride) {
  Neighbors neighbors{k, std::vector<Row>(queries.size()), std::vector<Row>(queries.size() * k)};
  std::size_t kept = 0;
  for (std::size_t query = 0; query < queries.size(); ++query) {
    const Row* rows = found + query * stride;
    if (rows[0] == kernels::no_row) continue;
    // A single row is not worth the call that a copy becomes.
    neighbors.rows[kept * k] = rows[0];
    if (k > 1) std::copy_n(rows, k, &neighbors.rows[kept * k]);
    neighbors.queries[kept++] = queries[query];
  }
  neighbors.queries.resize(kept);
  neighbors.rows.resize(kept * k);
  return neighbors;
}

/// A sibling's margin, widened so that its axis is read inside the segment.
Margin margin_of(const Sibling& sibling) {
  return {std::max(sibling.margin.before, -sibling.axis.offset),
          std::max(sibling.margin.after, sibling.axis.offset)};
}

/// The sibling's coordinate at `row`, or NaN where the row is not one of its own.
double value_at(const Sibling& sibling, Row row, RowRange segment) {
  return margin_of(sibling).fits(row, segment) ? sibling.axis[row] : missing;
}

/// A table of the siblings' coordinates at `count` rows, for the kernel.
template <class RowAt>
Buffer<double> tabulate(std::span<const Sibling> siblings, int width, int count, RowAt row_at,
                        std::span<const RowRange> segments) {
  Margin widest;
  for (const Sibling& sibling : siblings) {
    const auto [before, after] = margin_of(sibling);
    widest = {std::max(widest.before, before), std::max(widest.after, after)};
  }
  Buffer<double> table(static_cast<std::size_t>(count) * width);
  parallel_blocks(count, 1024, [&](int begin, int end) {
    for (int index = begin; index < end; ++index) {
      const Row row = row_at(index);
      const RowRange segment = segment_of(row, segments);
      const bool all_fit = widest.fits(row, segment);
      double* out = &table[static_cast<std::size_t>(index) * width];
      for (const Sibling& sibling : siblings) {
        const double value = all_fit ? sibling.axis[row] : value_at(sibling, row, segment);
        *out++ = value < kernels::absent ? value : kernels::absent;
      }
      std::fill_n(out, width - siblings.size(), kernels::absent);
    }
  });
  return table;
}

Points extended(const Points& parent, const Sibling& sibling, std::span<const RowRange> segments) {
  Points points = parent;
  points.axes.push_back(sibling.axis);
  std::erase_if(points.rows, [&](Row row) {
    return std::isnan(value_at(sibling, row, segment_of(row, segments)));
  });
  return points;
}

Neighbors nearest_in_own_tree(const KdTree& parent, const Points& queries, const Sibling& sibling,
                              const NeighborRule& rule) {
  const KdTree tree(extended(parent.points(), sibling, rule.segments));
  if (&queries == &parent.points()) return nearest(tree, tree.points(), rule);
  return nearest(tree, extended(queries, sibling, rule.segments), rule);
}

/// A walk costs about as much as a few trees. From a single coordinate, which says little about a
/// sibling's distance, it visits too many points to pay at all.
bool sharing_pays(const KdTree& parent, std::size_t siblings) {
  return parent.dimension() > 1 && siblings >= (parent.dimension() < 5 ? 5U : 3U);
}

int round_up_to_lanes(int count) {
  return block_count(count, kernels::max_lanes) * kernels::max_lanes;
}

}  // namespace

kernels::Search::Search(const KdTree& library, const Points& points,
                        const NeighborRule& neighbor_rule)
    : tree(library),
      queries(points),
      rule(neighbor_rule),
      order(tree.spatial_order(queries)),
      stamps(tree.size() + no_point + 1, missing) {
  const bool all = rule.margin == Margin{};
  for (int position = 0; position < tree.size(); ++position) {
    const Row row = tree.row(position);
    if (all || rule.margin.fits(row, segment_of(row, rule.segments))) {
      stamps[position] = stamp_of(row);
    }
  }
}

Neighbors nearest(const KdTree& library, const Points& queries, const NeighborRule& rule) {
  require_at_least("neighbors", rule.k, 1);
  if (rule.k > library.size()) return {.k = rule.k};
  std::vector<Row> found(queries.rows.size() * rule.k);
  kernels::search_tree({library, queries, rule}, found.data());
  if (std::ranges::count(found, kernels::no_row) == 0)
    return {rule.k, queries.rows, std::move(found)};
  return complete_results(queries.rows, rule.k, found.data(), rule.k);
}

void nearest_in_siblings(const KdTree& parent, const Points& queries,
                         std::span<const Sibling> siblings, const NeighborRule& rule,
                         const SiblingVisitor& visit) {
  require_at_least("neighbors", rule.k, 1);
  const int total = static_cast<int>(siblings.size());
  if (!sharing_pays(parent, siblings.size()) || rule.k > parent.size()) {
    parallel_for(total, [&](int sibling) {
      visit(sibling, nearest_in_own_tree(parent, queries, siblings[sibling], rule));
    });
    return;
  }

  const kernels::Search search(parent, queries, rule);
  const bool own_points = &queries == &parent.points();
  const std::size_t bytes_per_sibling = sizeof(double) * (parent.size() + queries.size()) +
                                        sizeof(Row) * queries.rows.size() * rule.k;
  const int per_walk = round_up_to_lanes(
      std::clamp<std::size_t>(bytes_per_walk / bytes_per_sibling, 1, most_siblings_per_walk));
  for (int first = 0; first < total; first += per_walk) {
    const int count = std::min(per_walk, total - first);
    const int width = round_up_to_lanes(count);
    const auto table = [&](int rows, auto row_at) {
      return tabulate(siblings.subspan(first, count), width, rows, row_at, rule.segments);
    };
    const auto by_position = table(parent.size(), [&](int index) { return parent.row(index); });
    // The tree's own points are asked in the order of their positions.
    const auto by_query = table(own_points ? 0 : queries.size(),
                                [&](int place) { return queries.rows[search.order[place]]; });

    const std::size_t stride = static_cast<std::size_t>(width) * rule.k;
    Buffer<Row> found(queries.rows.size() * stride);
    kernels::search_siblings(
        search, {width, by_position.data(), (own_points ? by_position : by_query).data()},
        found.data());
    parallel_for(count, [&](int sibling) {
      visit(first + sibling,
            complete_results(queries.rows, rule.k, found.data() + sibling * rule.k, stride));
    });
  }
}

}  // namespace takens
