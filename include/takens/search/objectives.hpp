#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "takens/search/neighbor_objective.hpp"
#include "takens/statistics/false_neighbors.hpp"

namespace takens {

struct UzalOptions {
  int neighbors = 3;
  /// ΔL averages over the horizons 2, 2 + step, ... up to `max_lag`.
  int horizon_step = 1;
};

/// The change in noise amplification ΔL, summed along the path. A root scores 0.
class UzalCost final : public Objective {
 public:
  explicit UzalCost(UzalOptions options = {});

  std::string name() const override { return "uzal"; }
  Direction direction() const override { return Direction::forward; }
  bool depends_on_path() const override { return true; }
  double root_loss(Expansion& /*root*/) const override { return 0; }
  std::vector<double> child_losses(Expansion& parent, double parent_loss,
                                   std::span<const Term> candidates) const override;

 private:
  UzalOptions options_;
};

struct FalseNeighborOptions {
  double ratio = hegger_ratio;
};

/// Hegger and Kantz's share of the parent's neighbours that the last coordinate shows to be false.
/// All children of a node are scored on the same rows. A root scores 1.
class FalseNeighbors final : public Objective {
 public:
  explicit FalseNeighbors(FalseNeighborOptions options = {});

  std::string name() const override { return "fnn"; }
  Direction direction() const override { return Direction::forward; }
  bool depends_on_path() const override { return true; }
  SpaceNeeds needs() const override { return {.distinct_values = true}; }
  std::optional<double> default_threshold() const override { return 0.05; }
  double root_loss(Expansion& /*root*/) const override { return 1; }
  std::vector<double> child_losses(Expansion& parent, double parent_loss,
                                   std::span<const Term> candidates) const override;

 private:
  FalseNeighborOptions options_;
};

struct PredictionOptions {
  /// By default the first column.
  std::optional<std::string> target;
  int horizon = 1;
  /// By default 1, or 2 (dimension + 1) for a linear model.
  std::optional<int> neighbors;
  /// Fits a plane to the neighbours, instead of taking their mean.
  bool linear = false;
};

/// The RMS error, in standard deviations, of forecasting the target from each row's neighbours.
/// The target is the root.
class PredictionError : public NeighborObjective {
 public:
  explicit PredictionError(PredictionOptions options = {});

  std::string name() const override { return "prediction"; }
  bool starts_from(const SearchSpace& space, int column) const final;

 private:
  virtual double error(std::span<const double> predicted, std::span<const double> observed) const;

  int target(const SearchSpace& space) const;
  int neighbor_count(int dimension) const final;
  Reach reach(const SearchSpace& space) const final;
  double loss(const SearchSpace& space, std::span<const Axis> axes,
              const Neighbors& neighbors) const final;

  PredictionOptions options_;
};

/// The same forecasts, scored by `histogram_divergence`.
class PredictionDivergence final : public PredictionError {
 public:
  using PredictionError::PredictionError;

  std::string name() const override { return "kl"; }

 private:
  double error(std::span<const double> predicted, std::span<const double> observed) const override;
};

struct CrossMapOptions {
  std::string target;
  /// The target is read this many rows after the vector's newest coordinate. May be negative.
  int horizon = 0;
  /// By default the dimension + 1.
  std::optional<int> neighbors;
};

/// Minus the correlation of the target with its simplex estimate from the other columns.
class CrossMapSkill final : public NeighborObjective {
 public:
  explicit CrossMapSkill(CrossMapOptions options);

  std::string name() const override { return "ccm"; }
  bool allows(const SearchSpace& space, int column) const override;

 private:
  int neighbor_count(int dimension) const override;
  Reach reach(const SearchSpace& space) const override;
  double loss(const SearchSpace& space, std::span<const Axis> axes,
              const Neighbors& neighbors) const override;

  CrossMapOptions options_;
};

}  // namespace takens
