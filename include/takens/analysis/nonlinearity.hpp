#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "takens/series/embedding.hpp"

namespace takens {

struct NonlinearityOptions {
  /// The least p-value is 1 / (surrogates + 1). Fewer are drawn once it is sure to be over 0.1.
  int surrogates = 19;
  /// Of a longer series, about this many rows are used.
  int max_rows = 4000;
  std::uint64_t seed = 1;
};

struct NonlinearityTest {
  /// Empty where the test cannot be made, and then `reason` says why.
  std::optional<double> p_value;
  std::string reason;
  /// The series repeats exactly, or a linear recurrence gives it exactly. Surrogates say nothing
  /// about such a series, but it is no noise.
  bool regular = false;

  /// What is tested: ρ between the held-out errors of the best linear forecast and the neighbours'
  /// forecast of those errors. Like the next two, it is the mean over the embedding's columns.
  double skill = missing;
  /// ρ of the linear forecast, without and with the neighbours' correction.
  double linear_rho = missing;
  double rho = missing;
  std::vector<double> surrogate_skills;

  /// In rows of the series.
  int horizon = 0;
  int queries = 0;
  /// Every `stride`-th of these rows was used.
  RowRange rows;
  int stride = 1;
  /// Whether values were replaced by the Gaussian quantiles of their ranks, which undoes a
  /// monotonic distortion. That is done where it improves the linear forecast.
  bool ranked = false;
  /// Those that keep each value for several rows. Their surrogates do too.
  std::vector<std::string> held_columns;
};

/// Tests the hypothesis that the embedding's columns are a linear Gaussian process, each seen
/// through a monotonic function, against IAAFT surrogates. Forecasts are learned on the first three
/// quarters of the rows and scored on the rest, so the embedding may be chosen on the former.
/// The time taken hardly depends on the length of the series.
NonlinearityTest test_nonlinearity(const Series& series, const Embedding& embedding,
                                   const NonlinearityOptions& options = {});

}  // namespace takens
