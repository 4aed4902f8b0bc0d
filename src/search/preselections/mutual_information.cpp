#include "takens/statistics/mutual_information.hpp"

#include "takens/core/execution.hpp"
#include "takens/search/preselections.hpp"
#include "takens/statistics/extrema.hpp"

namespace takens {

Proposal MutualInformation::propose(Expansion& parent, int column) const {
  const SearchSpace& space = parent.space();
  const BinnedColumn root(space.signals()[parent.path().front().column].values);
  const BinnedColumn candidate(space.signals()[column].values);
  std::vector<double> curve(space.max_lag() + 1);
  parallel_for(space.max_lag() + 1, [&](int delay) {
    curve[delay] =
        root.information(candidate, offset_of(delay, parent.direction()), space.segments());
  });
  return {troughs(curve), std::move(curve)};
}

}  // namespace takens
