#include "takens/prediction/linear_model.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <limits>

namespace takens {
namespace {

constexpr int most_fitted_rows = 50'000;
constexpr int rows_per_coefficient = 5;
/// A share of each variance: just enough to factorise axes that depend on each other.
constexpr double round_off_ridge = 1e-12;
/// A residual under this share of the variance is the ridge's own, and no reason for more lags.
constexpr double exact_fit = 100 * round_off_ridge;

struct Regression {
  /// Of the axes, then the targets.
  Eigen::RowVectorXd means;
  /// The Cholesky factor of the axes' scatter matrix.
  Eigen::MatrixXd factor;
  /// For each target, the root of the sum of squares that each axis explains beyond those before
  /// it.
  Eigen::MatrixXd explained;
  /// Each target's whole sum of squares.
  Eigen::RowVectorXd squares;
  double rows;
};

Regression regress(const Points& library, std::span<const Axis> targets) {
  const std::vector<Row> rows = evenly_thinned(library.rows, most_fitted_rows);
  const int dimension = library.dimension();
  Eigen::MatrixXd values(rows.size(), dimension + targets.size());
  for (int column = 0; column < values.cols(); ++column) {
    const Axis axis = column < dimension ? library.axes[column] : targets[column - dimension];
    for (int index = 0; const Row row : rows) values(index++, column) = axis[row];
  }
  const Eigen::RowVectorXd means = values.colwise().mean();
  values.rowwise() -= means;
  Eigen::MatrixXd scatter = Eigen::MatrixXd::Zero(dimension, values.cols());
  for (int axis = 0; axis < dimension; ++axis) {
    for (int other = axis; other < values.cols(); ++other) {
      scatter(axis, other) = values.col(axis).dot(values.col(other));
    }
    scatter(axis, axis) += round_off_ridge * (scatter(axis, axis) + 1e-100);
  }
  Regression fit{.means = means,
                 .factor = scatter.leftCols(dimension).transpose().llt().matrixL(),
                 .explained = scatter.rightCols(std::ssize(targets)),
                 .squares = values.rightCols(std::ssize(targets)).colwise().squaredNorm(),
                 .rows = static_cast<double>(rows.size())};
  for (auto column : fit.explained.colwise()) {
    fit.factor.triangularView<Eigen::Lower>().solveInPlace(column);
  }
  return fit;
}

Embedding lags_of_every_column(const Series& series, int order) {
  Embedding embedding;
  for (int lag = 0; lag < order; ++lag) {
    for (const Column& column : series.columns()) embedding.push_back({column.name, lag});
  }
  return embedding;
}

int best_order(const Regression& fit, int columns) {
  const double whole = fit.squares[0] + 1e-100;
  int best = 1;
  double lowest = std::numeric_limits<double>::infinity();
  for (int used = columns; used <= fit.factor.rows(); used += columns) {
    const double residual =
        std::max(whole - fit.explained.col(0).head(used).squaredNorm(), exact_fit * whole);
    const double criterion = fit.rows * std::log(residual) + used * std::log(fit.rows);
    if (criterion < lowest) best = used / columns;
    lowest = std::min(lowest, criterion);
  }
  return best;
}

}  // namespace

LinearModel::LinearModel(const Points& library, std::span<const Axis> targets) {
  const int dimension = library.dimension();
  const Regression fit = regress(library, targets);
  for (int target = 0; target < std::ssize(targets); ++target) {
    const Eigen::VectorXd slopes =
        fit.factor.transpose().triangularView<Eigen::Upper>().solve(fit.explained.col(target));
    planes_.push_back({fit.means[dimension + target] - fit.means.head(dimension).dot(slopes),
                       {slopes.begin(), slopes.end()}});
  }
}

std::vector<double> LinearModel::predict(const Points& queries, std::size_t target) const {
  const auto& [intercept, slopes] = planes_[target];
  std::vector<double> estimates(queries.size(), intercept);
  for (int axis = 0; axis < queries.dimension(); ++axis) {
    for (int query = 0; query < queries.size(); ++query) {
      estimates[query] += slopes[axis] * queries.axes[axis][queries.rows[query]];
    }
  }
  return estimates;
}

Embedding autoregression_lags(const Series& series, std::string_view target, int highest_order) {
  const int columns = static_cast<int>(series.columns().size());
  const Axis next{series.values(target), 1};
  const auto library_of = [&](int order) {
    Points library = delay_points(series, lags_of_every_column(series, order), {.after = 1});
    std::erase_if(library.rows, [&](Row row) { return std::isnan(next[row]); });
    return library;
  };
  // Holes and short segments cost a high order most of its rows.
  const int available = library_of(1).size();
  for (int order = highest_order; order > 1; order = order * 3 / 4) {
    const Points library = library_of(order);
    if (library.size() >= std::max(available / 4, rows_per_coefficient * order * columns)) {
      return lags_of_every_column(series, best_order(regress(library, {&next, 1}), columns));
    }
  }
  return lags_of_every_column(series, 1);
}

}  // namespace takens
