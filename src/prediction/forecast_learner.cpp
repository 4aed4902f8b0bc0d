#include "prediction/forecast_learner.hpp"

#include <algorithm>
#include <utility>

#include "takens/core/execution.hpp"
#include "takens/prediction/local_models.hpp"
#include "takens/prediction/smap.hpp"

namespace takens {
namespace {

/// The first `k` of each query's `spare` neighbours that are among the rising `rows`, if all have
/// so many.
std::optional<Neighbors> first_among(const Neighbors& spare, std::span<const Row> rows, int k) {
  if (spare.k < k) return std::nullopt;
  std::vector<char> is_among(rows.back() + 1);
  for (const Row row : rows) is_among[row] = 1;
  Neighbors kept{.k = k, .queries = spare.queries};
  for (int query = 0; query < spare.size(); ++query) {
    int found = 0;
    for (const Row row : spare.of(query)) {
      if (row > rows.back() || is_among[row] == 0) continue;
      kept.rows.push_back(row);
      if (++found == k) break;
    }
    if (found < k) return std::nullopt;
  }
  return kept;
}

}  // namespace

Learner::Learner(const ForecastSpace& space, const ForecastModel& model,
                 std::vector<ForecastSpace::Cell> outputs, int room)
    : space_(space),
      model_(model),
      outputs_(std::move(outputs)),
      library_(space.library(outputs_, room)) {
  if (!ready()) return;
  for (const auto cell : outputs_) targets_.push_back(space.axis(cell));
  if (uses_neighbors(model.estimator)) {
    const Row last = library_.rows.back() + std::max(room, outputs_[0].offset) - model.theiler;
    while (library_.rows.back() > last && library_.size() > 1) library_.rows.pop_back();
  } else if (model.estimator == Estimator::linear) {
    planes_.emplace(library_, targets_);
  }
}

bool Learner::ready() const {
  return library_.size() > (uses_neighbors(model_.estimator) ? 0 : library_.dimension());
}

Neighbors Learner::neighbors_of(const Points& queries, const Neighbors& spare) {
  if (!uses_neighbors(model_.estimator)) return {};
  const int k = std::min(model_.neighbors, library_.size());
  if (auto kept = first_among(spare, library_.rows, k)) return std::move(*kept);
  if (!tree_) tree_.emplace(library_);
  return nearest(*tree_, queries, {.k = k, .theiler = no_theiler});
}

std::vector<Estimates> Learner::estimate(const Points& queries, const Neighbors& spare) {
  check_interrupt();
  const Neighbors neighbors = neighbors_of(queries, spare);
  std::vector<Estimates> estimates;
  if (model_.estimator == Estimator::local_linear) {
    estimates = local_linear_fits(neighbors, library_.axes, queries.axes, targets_, model_.ridge);
  } else {
    for (std::size_t output = 0; output < outputs_.size(); ++output) {
      estimates.push_back(estimate_one(output, queries, neighbors));
    }
  }
  // A local plane that is followed off the attractor would run away.
  for (std::size_t output = 0; output < outputs_.size() && !planes_; ++output) {
    space_.confine(outputs_[output].column, estimates[output]);
  }
  return estimates;
}

Estimates Learner::estimate_one(std::size_t output, const Points& queries,
                                const Neighbors& neighbors) const {
  const Axis target = targets_[output];
  switch (model_.estimator) {
    case Estimator::nearest:
      return neighbor_mean(neighbors, target);
    case Estimator::simplex:
      return simplex_mean(neighbors, library_.axes, queries.axes, target);
    case Estimator::smap:
      return smap(library_, target, queries, {.thetas = {model_.theta}})[0].predictions;
    default:
      return planes_->predict(queries, output);
  }
}

Neighbors spare_neighbors(const ForecastSpace& space, const ForecastModel& model,
                          const Points& queries) {
  if (!uses_neighbors(model.estimator)) return {};
  const Points library = space.library({});
  if (library.size() == 0) return {};
  const int k = std::min(model.neighbors + model.neighbors / 4 + 16, library.size());
  return nearest(KdTree(library), queries, {.k = k, .theiler = no_theiler});
}

}  // namespace takens
