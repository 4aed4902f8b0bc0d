#pragma once

#include <optional>
#include <vector>

#include "prediction/forecast_space.hpp"
#include "takens/neighbors/nearest.hpp"
#include "takens/prediction/forecast_model.hpp"
#include "takens/prediction/linear_model.hpp"

namespace takens {

/// One value per query.
using Estimates = std::vector<double>;

/// Learns `outputs` from the library once, and estimates them for any queries.
class Learner {
 public:
  /// Each example has `room` more rows in its segment.
  Learner(const ForecastSpace& space, const ForecastModel& model,
          std::vector<ForecastSpace::Cell> outputs, int room = 0);

  /// A plane needs more points than dimensions.
  bool ready() const;
  /// For each output. `spare` saves the search if it holds enough examples for every query.
  std::vector<Estimates> estimate(const Points& queries, const Neighbors& spare = {});

 private:
  Neighbors neighbors_of(const Points& queries, const Neighbors& spare);
  Estimates estimate_one(std::size_t output, const Points& queries,
                         const Neighbors& neighbors) const;

  const ForecastSpace& space_;
  const ForecastModel& model_;
  std::vector<ForecastSpace::Cell> outputs_;
  std::vector<Axis> targets_;  ///< Of the outputs.
  Points library_;
  std::optional<KdTree> tree_;
  std::optional<LinearModel> planes_;
};

/// A few more neighbours than `model` uses, among all the library's vectors.
Neighbors spare_neighbors(const ForecastSpace& space, const ForecastModel& model,
                          const Points& queries);

}  // namespace takens
