#include "takens/statistics/conditional_information.hpp"

#include <algorithm>
#include <utility>

#include "takens/core/error.hpp"
#include "takens/search/preselections.hpp"
#include "takens/statistics/autocorrelation.hpp"
#include "takens/statistics/extrema.hpp"

namespace takens {
namespace {

/// The estimator's cost per delay is the product of the last two, whatever the length.
constexpr int information_library = 2000;
constexpr int information_queries = 500;
constexpr int information_neighbors = 256;

}  // namespace

ConditionalInformation::ConditionalInformation(std::optional<int> horizon) : horizon_(horizon) {
  if (horizon) require_between("horizon", *horizon, 1, 1e6);
}

Proposal ConditionalInformation::propose(Expansion& parent, int column) const {
  const SearchSpace& space = parent.space();
  const Signal& root = space.signals()[parent.path().front().column];
  const int horizon = horizon_ ? *horizon_
                               : Autocorrelation(root.values, space.segments())
                                     .first_below(0.5, space.max_lag())
                                     .value_or(space.max_lag());
  const Axis target{root.values, -offset_of(horizon, parent.direction())};

  const std::vector<Axis> given = parent.axes();
  std::vector<Axis> read = given;
  read.push_back(target);
  const Margin margin = parent.margin({.delays = space.max_lag()});
  const KdTree library(
      {given, evenly_thinned(complete_rows(read, space.segments(), margin), information_library)});
  const int k = std::clamp(library.size() - 2 * space.theiler() - 1, library.size() / 2 + 1,
                           std::max(library.size(), 1));
  const Neighbors neighbors =
      nearest(library, {given, evenly_thinned(library.points().rows, information_queries)},
              parent.rule(std::min(k, information_neighbors)));

  std::vector<Axis> candidates;
  for (int delay = 0; delay <= space.max_lag(); ++delay) {
    candidates.push_back(parent.coordinate({column, delay}).axis());
  }
  std::vector<double> curve = conditional_information(candidates, target, given, neighbors);
  return {peaks(curve), std::move(curve)};
}

}  // namespace takens
