#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "takens/prediction/local_models.hpp"
#include "takens/series/embedding.hpp"

namespace takens {

enum class Estimator { nearest, simplex, local_linear, linear, smap };

/// As users type it, as in "local-linear".
std::string_view to_string(Estimator estimator);
/// Throws InputError for a name that is none.
Estimator estimator_named(std::string_view name);
bool uses_neighbors(Estimator estimator);

/// Every choice behind a forecast. It holds no data.
struct ForecastModel {
  std::string target;
  Estimator estimator = Estimator::nearest;
  /// With several, the forecast is the mean of theirs.
  std::vector<Embedding> views;
  /// Estimates each step from the origin's vector, instead of iterating single steps.
  bool direct = false;
  int neighbors = 1;
  double theta = 0;
  /// This many rows at the end of the library are not neighbours. They lead straight to its last
  /// state, so a forecast from there would stand still.
  int theiler = 0;
  /// Models that take over, each from its `first_step` on.
  std::vector<ForecastModel> later;
  int first_step = 1;
  /// As in `local_linear_fit`.
  double ridge = default_ridge;

  bool operator==(const ForecastModel&) const = default;
};

/// paths[i][h - 1] belongs to the row h after the i-th origin.
using Paths = std::vector<std::vector<double>>;

/// Forecasts `steps` rows from each of `origins`, learning only from the rows in `library`. Of the
/// other rows, none after the origin is read. A hole before an origin is filled with the model's
/// own forecast of it. A step for which the library has no example is NaN.
/// With `holes_of`, the past of each origin also loses the values that the past of that row lacks.
Paths forecast_paths(const Series& series, const ForecastModel& model, RowRange library,
                     std::span<const Row> origins, int steps, std::optional<Row> holes_of = {});

/// The S-map's plane for the next value of the target at each origin, in the units of `series`:
/// the intercept, then a slope for each coordinate of the first view.
std::vector<std::vector<double>> smap_planes(const Series& series, const ForecastModel& model,
                                             RowRange library, std::span<const Row> origins);

}  // namespace takens
