#include <algorithm>
#include <utility>

#include "takens/core/error.hpp"
#include "takens/search/score.hpp"
#include "takens/search/spread_objective.hpp"
#include "takens/statistics/autocorrelation.hpp"

namespace takens {
namespace {

constexpr int spread_queries = 500;
constexpr int spread_library = 4000;
constexpr double spread_noise = 0.05;
constexpr int shortest_spread_horizon = 8;

/// The rows and the two neighbourhood sizes on which a node and its children are scored.
struct SpreadScales {
  SpreadScales(Expansion& node, Stretch stretch)
      : reach{.ahead = stretch.last, .delays = node.space().max_lag()},
        coarse(std::max(3, node.tree(reach).size() / 25)),
        fine(std::max(2, coarse / 40)) {}

  Reach reach;
  int coarse;
  int fine;
};

}  // namespace

int correlation_time(const SearchSpace& space, double level) {
  std::vector<Autocorrelation> columns;
  for (const Signal& signal : space.signals())
    columns.emplace_back(signal.values, space.segments());
  int lag = 1;
  for (; lag < space.max_lag(); lag += 1 + lag / 64) {
    double sum = 0;
    for (const Autocorrelation& column : columns) sum += column.at(lag);
    if (sum < level * space.columns()) break;
  }
  return std::min(lag, space.max_lag());
}

SpaceNeeds SpreadObjective::needs() const {
  return {.bridged = true, .max_queries = spread_queries, .max_library = spread_library};
}

double SpreadObjective::root_loss(Expansion& root) const {
  const Stretch stretch = root_stretch(root.space());
  const auto [reach, coarse, fine] = SpreadScales(root, stretch);
  const Neighbors neighbors = nearest(root.tree(reach), root.queries(reach), root.rule(coarse));
  if (neighbors.size() < fewest_queries) return missing;
  return spread(root.space().signals(), neighbors, fine, moved(stretch, root.span()));
}

std::vector<double> SpreadObjective::child_losses(Expansion& parent, double /*parent_loss*/,
                                                  std::span<const Term> candidates) const {
  const Stretch stretch = root_stretch(parent.space());
  const SpreadScales scales(parent, stretch);
  return parent.score_children(
      candidates, scales.coarse, scales.reach, [&](Term term, const Neighbors& neighbors) {
        const Stretch own = moved(stretch, std::max(parent.span(), term.delay));
        return spread(parent.space().signals(), neighbors, scales.fine, own);
      });
}

double SpreadObjective::loss(const SearchSpace& space, const Embedding& embedding) const {
  require_at_least("max_lag", space.max_lag(), largest_lag(embedding));
  Expansion node(space, to_path(embedding, space.series(), direction()), direction());
  return root_loss(node);
}

Spread::Spread(std::optional<int> horizon, int skipped) : horizon_(horizon), skipped_(skipped) {
  if (horizon) require_between("horizon", *horizon, 1, 1e6);
  require_between("skipped", skipped, 0, horizon.value_or(1) - 1);
}

SpaceNeeds Spread::needs() const {
  SpaceNeeds needs = SpreadObjective::needs();
  needs.noise = spread_noise;
  return needs;
}

int Spread::horizon(const SearchSpace& space) const {
  if (horizon_) return *horizon_;
  return std::max(correlation_time(space), std::min(shortest_spread_horizon, space.max_lag()));
}

WindowSpread::WindowSpread(WindowSpreadOptions options) : options_(std::move(options)) {
  require_at_least("width", options_.width, 0);
}

bool WindowSpread::starts_from(const SearchSpace& /*space*/, int column) const {
  return options_.roots.empty() || std::ranges::count(options_.roots, column) > 0;
}

Stretch WindowSpread::root_stretch(const SearchSpace& space) const {
  require_at_least("max_lag", space.max_lag(), options_.width);
  return moved({}, 0);
}

Stretch WindowSpread::moved(Stretch /*stretch*/, int span) const {
  const int last = (options_.width - span) / 2;
  return {last - options_.width, last};
}

}  // namespace takens
