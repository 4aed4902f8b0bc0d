#include "takens/prediction/forecast_model.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "prediction/forecast_learner.hpp"
#include "takens/core/choice.hpp"
#include "takens/core/error.hpp"
#include "takens/core/execution.hpp"
#include "takens/prediction/smap.hpp"

namespace takens {
namespace {

using Cell = ForecastSpace::Cell;

struct NamedEstimator {
  std::string_view name;
  Estimator estimator;
};

constexpr std::array named_estimators{
    NamedEstimator{"nearest", Estimator::nearest}, NamedEstimator{"simplex", Estimator::simplex},
    NamedEstimator{"local-linear", Estimator::local_linear},
    NamedEstimator{"linear", Estimator::linear}, NamedEstimator{"smap", Estimator::smap}};

constexpr Cell next_target{0, 1};
/// Origins are forecast in batches whose trails hold about this many values a column.
constexpr int trail_values_per_batch = 1 << 22;

/// Adds the next value of each column of the embedding to `cells`.
std::vector<Cell> with_next_values(const ForecastSpace& space, std::vector<Cell> cells,
                                   bool whole_vector = false) {
  for (const auto [column, offset] : space.coordinates()) {
    const Cell cell{column, whole_vector ? offset + 1 : 1};
    if (std::ranges::count(cells, cell) == 0) cells.push_back(cell);
  }
  return cells;
}

/// Forecasts each hole in the past of the origins from the vector before it.
void fill_holes(ForecastSpace& space, const ForecastModel& model) {
  if (space.holes().empty()) return;
  const std::vector<Cell> outputs = with_next_values(space, {});
  Learner learner(space, model, outputs);
  if (!learner.ready()) return;
  for (const std::vector<ForecastSpace::Hole>& holes : space.holes()) {
    const std::vector<Estimates> next = learner.estimate(space.queries_before(holes));
    for (std::size_t index = 0; index < holes.size(); ++index) {
      const auto output = std::ranges::find(outputs, holes[index].column, &Cell::column);
      space.fill(holes[index], next[output - outputs.begin()][index]);
    }
  }
}

/// The target at each of `steps`, counted from 0, that the library has examples for.
std::vector<Estimates> direct_steps(const ForecastSpace& space, const ForecastModel& model,
                                    RowRange steps) {
  const Points queries = space.queries(0);
  // The steps differ only in which rows have an outcome, so one search serves them all.
  const Neighbors spare = steps.size() > 1 ? spare_neighbors(space, model, queries) : Neighbors();
  std::vector<Estimates> estimates(steps.end);
  parallel_for(steps.size(), [&](int index) {
    const int step = steps.begin + index;
    Learner learner(space, model, {{0, step + 1}});
    if (learner.ready()) estimates[step] = learner.estimate(queries, spare)[0];
  });
  return estimates;
}

/// Each step estimates the next value of every column, and the lags shift along. The nearest-
/// neighbour forecast of Kraemer et al. (2022) instead moves to the neighbours' whole next vector.
std::vector<Estimates> iterated_steps(ForecastSpace& space, const ForecastModel& model, int steps) {
  const bool whole_vector = model.estimator == Estimator::nearest;
  const std::vector<Cell> outputs = with_next_values(space, {next_target}, whole_vector);
  // That forecast then follows its neighbour, which must not run into the end of its segment.
  const int room = whole_vector ? std::min(steps, space.longest_segment() / 4) : 0;
  Learner learner(space, model, outputs, room);
  std::vector<Estimates> estimates(steps);
  for (int step = 0; step < steps && learner.ready(); ++step) {
    const std::vector<Estimates> next = learner.estimate(space.queries(step));
    for (std::size_t output = 0; output < outputs.size(); ++output) {
      space.write(outputs[output], step, next[output]);
    }
    estimates[step] = next[0];
  }
  return estimates;
}

/// The target at each of `steps`, in the units of the series. Empty where there is no estimate.
std::vector<Estimates> view_steps(ForecastSpace space, const ForecastModel& model, RowRange steps) {
  fill_holes(space, model);
  std::vector<Estimates> estimates =
      model.direct ? direct_steps(space, model, steps) : iterated_steps(space, model, steps.end);
  for (Estimates& step : estimates) {
    for (double& value : step) value /= space.factor(0);
  }
  return estimates;
}

/// Sets `steps` of each path to the mean over the views of `stage`.
void run_stage(const Series& series, const ForecastModel& stage, RowRange library,
               std::span<const Row> origins, RowRange steps, std::optional<Row> holes_of,
               std::span<std::vector<double>> paths) {
  std::vector views(stage.views.size(), std::vector<Estimates>(steps.end));
  parallel_for(static_cast<int>(views.size()), [&](int index) {
    const Embedding& view = stage.views[index];
    if (largest_lag(view) >= library.size()) return;
    views[index] = view_steps({series, stage.target, view, library, origins, steps.end, holes_of},
                              stage, steps);
  });
  for (std::size_t origin = 0; origin < paths.size(); ++origin) {
    for (int step = steps.begin; step < steps.end; ++step) {
      double sum = 0;
      for (const auto& view : views) sum += view[step].empty() ? missing : view[step][origin];
      paths[origin][step] = sum / static_cast<double>(views.size());
    }
  }
}

}  // namespace

std::string_view to_string(Estimator estimator) {
  return std::ranges::find(named_estimators, estimator, &NamedEstimator::estimator)->name;
}

Estimator estimator_named(std::string_view name) {
  return choose("model", name, named_estimators).estimator;
}

bool uses_neighbors(Estimator estimator) {
  return estimator != Estimator::linear && estimator != Estimator::smap;
}

Paths forecast_paths(const Series& series, const ForecastModel& model, RowRange library,
                     std::span<const Row> origins, int steps, std::optional<Row> holes_of) {
  require_at_least("steps", steps, 1);
  require_between("library", library.begin, 0, library.end - 1);
  require_between("library", library.end, 1, series.rows());
  for (const Row origin : origins) require_between("origin", origin, 0, series.rows() - 1);
  if (holes_of) require_between("holes_of", *holes_of, 0, series.rows() - 1);
  Paths paths(origins.size(), std::vector(steps, missing));
  for (std::size_t index = 0; index <= model.later.size(); ++index) {
    const ForecastModel& stage = index == 0 ? model : model.later[index - 1];
    require_at_least("first_step", stage.first_step, 1);
    const int end = index < model.later.size() ? model.later[index].first_step - 1 : steps;
    const RowRange own{stage.first_step - 1, std::min(end, steps)};
    if (own.size() <= 0) continue;
    int span = 0;
    for (const Embedding& view : stage.views) {
      validate(view);
      span = std::max(span, largest_lag(view));
    }
    const std::size_t batch =
        1 + trail_values_per_batch / ForecastSpace::longest_trail(span, steps);
    for (std::size_t first = 0; first < origins.size(); first += batch) {
      const std::size_t count = std::min(batch, origins.size() - first);
      run_stage(series, stage, library, origins.subspan(first, count), own, holes_of,
                std::span(paths).subspan(first, count));
    }
  }
  return paths;
}

std::vector<std::vector<double>> smap_planes(const Series& series, const ForecastModel& model,
                                             RowRange library, std::span<const Row> origins) {
  const ForecastSpace space(series, model.target, model.views.at(0), library, origins, 0);
  const std::vector<double> coefficients =
      smap(space.library({&next_target, 1}), space.axis(next_target), space.queries(0),
           {.thetas = {model.theta}, .keep_coefficients = true})[0]
          .coefficients;
  std::vector<std::vector<double>> planes(origins.size());
  auto next = coefficients.begin();
  for (std::vector<double>& plane : planes) {
    plane.push_back(*next++ / space.factor(0));
    for (const Cell cell : space.coordinates()) {
      plane.push_back(*next++ * space.factor(cell.column) / space.factor(0));
    }
  }
  return planes;
}

}  // namespace takens
