#include "takens/search/nonuniform.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "search/classic/classic.hpp"
#include "takens/core/execution.hpp"
#include "takens/search/expansion.hpp"
#include "takens/statistics/extrema.hpp"
#include "takens/statistics/weighted_mean.hpp"

namespace takens {
namespace {

constexpr double garcia_growth = 10;

/// The next coordinate, if any is left, with the statistics that chose it.
struct NextTerm {
  std::optional<Term> term;
  std::vector<Curve> curves;
  double statistic = -HUGE_VAL;
};

bool is_unused(const Expansion& node, Term term) {
  return std::ranges::count(node.path(), term) == 0;
}

std::vector<double> mean_log_derivatives(Expansion& node, int column) {
  const Neighbors& neighbors = node.neighbors(1, node.every_delay());
  const std::vector<double> distances = nearest_distances(node.coordinates(), neighbors).distances;
  std::vector<double> curve(node.space().max_lag() + 1);
  parallel_for(static_cast<int>(curve.size()), [&](int delay) {
    const ShiftedSignal candidate = node.coordinate({column, delay});
    const Axis axis = candidate.axis();
    WeightedMean mean;
    for (int query = 0; query < neighbors.size(); ++query) {
      const double step = std::abs(axis[neighbors.queries[query]] - axis[neighbors.of(query)[0]]);
      if (std::isnan(step)) continue;
      mean += {std::log10(std::max(step, candidate.signal->resolution) / distances[query]), 1};
    }
    curve[delay] = mean.value();
  });
  return curve;
}

NextTerm steepest_term(Expansion& node) {
  NextTerm next;
  for (int column = 0; column < node.space().columns(); ++column) {
    next.curves.push_back({.name = "beta",
                           .column = node.space().signals()[column].name,
                           .values = mean_log_derivatives(node, column)});
    for (int delay = 0; delay <= node.space().max_lag(); ++delay) {
      const double value = next.curves.back().values[delay];
      if (!(value > next.statistic) || !is_unused(node, {column, delay})) continue;
      next.statistic = value;
      next.term = {column, delay};
    }
  }
  return next;
}

double parting_share(std::vector<ShiftedSignal> coordinates, const Neighbors& neighbors,
                     int horizon) {
  const std::vector<double> before = nearest_distances(coordinates, neighbors).distances;
  for (ShiftedSignal& coordinate : coordinates) coordinate.offset += horizon;
  const std::vector<double> after = nearest_distances(coordinates, neighbors).distances;
  // The published divisor also counts the rows that cannot be followed.
  WeightedMean share{.weight = static_cast<double>(horizon)};
  for (std::size_t query = 0; query < before.size(); ++query) {
    if (std::isnan(after[query])) continue;
    share += {after[query] > garcia_growth * before[query] ? 1.0 : 0.0, 1};
  }
  return share.value();
}

NextTerm first_parting_minimum(Expansion& node, int horizon) {
  std::vector<Term> candidates;
  for (int delay = 0; delay <= node.space().max_lag(); ++delay) candidates.push_back({0, delay});
  const std::vector<double> curve = node.score_children(
      candidates, 1, {.ahead = horizon}, [&](Term term, const Neighbors& neighbors) {
        return parting_share(node.coordinates(term), neighbors, horizon);
      });
  NextTerm next{
      .curves = {{.name = "parting", .column = node.space().signals()[0].name, .values = curve}}};
  for (const int delay : troughs(curve)) {
    if (!next.term && is_unused(node, {0, delay})) next.term = {0, delay};
  }
  return next;
}

NearestDistances distances_on(const SearchSpace& space, const Path& path) {
  Expansion node(space, path, Direction::forward);
  return nearest_distances(node.coordinates(), node.neighbors(1, {}));
}

SearchResult grow_until_unfolded(const SearchSpace& space, int root, double ratio,
                                 const std::function<NextTerm(Expansion&)>& choose) {
  require_above("ratio", ratio, 1);
  SearchResult result = space.start_result();
  const double threshold = result.options.threshold.value_or(classic_threshold);
  result.options.threshold = threshold;
  Path path{{root, 0}};
  NearestDistances distances = distances_on(space, path);
  std::optional<StopReason> stop;
  for (double previous = HUGE_VAL; !stop; previous = result.loss) {
    Expansion node(space, path, Direction::forward);
    NextTerm next = choose(node);
    result.embedding = to_embedding(path, space.series(), Direction::forward);
    result.loss = missing;
    ++result.nodes;
    const Term last = path.back();
    if (next.term) {
      next.curves[next.term->column].marks = {next.term->delay};
      path.push_back(*next.term);
      const NearestDistances before = std::exchange(distances, distances_on(space, path));
      result.loss = false_neighbor_share(before, distances, ratio);
      ++result.candidates;
    }
    result.cycles.push_back(
        {space.signals()[last.column].name, last.delay, result.loss, next.curves});
    if (result.loss <= threshold) {
      stop = StopReason::threshold_reached;
    } else if (!(result.loss <= previous)) {
      stop = StopReason::no_improvement;
    } else if (node.dimension() == result.options.max_dimension) {
      stop = StopReason::max_dimension;
    }
  }
  result.stop_reason = *stop;
  return result;
}

}  // namespace

SearchResult mdop(const Series& series, const MdopOptions& mdop_options,
                  const SearchOptions& options) {
  const SearchSpace space(series, options, {.distinct_values = true});
  std::vector<double> steepest(space.columns());
  for (int column = 0; column < space.columns() && space.columns() > 1; ++column) {
    Expansion root(space, {{column, 0}}, Direction::forward);
    steepest[column] = steepest_term(root).statistic;
  }
  const auto root = static_cast<int>(std::ranges::max_element(steepest) - steepest.begin());
  return grow_until_unfolded(space, root, mdop_options.ratio, steepest_term);
}

SearchResult garcia(const Series& series, const GarciaOptions& garcia_options,
                    const SearchOptions& options) {
  require_one_column(series, "garcia");
  const SearchSpace space(series, options, {.distinct_values = true});
  const int horizon = garcia_options.horizon.value_or(std::max(1, space.theiler()));
  require_between("horizon", horizon, 1, std::floor(series.rows() / 2.0));
  return grow_until_unfolded(space, 0, garcia_options.ratio,
                             [&](Expansion& node) { return first_parting_minimum(node, horizon); });
}

}  // namespace takens
