#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "takens/core/options.hpp"
#include "takens/series/series.hpp"

namespace takens {

/// What is left unset takes the system's own default. A map counts time in iterations.
struct GenerateOptions {
  /// The number of rows.
  int length = 10'000;
  /// The time from one row to the next.
  std::optional<double> step;
  /// Changes to the system's parameters, each as in "rho=28".
  std::vector<std::string> parameters;
  /// The state at time 0, one value per column. Left empty, it is drawn from `seed`.
  std::vector<double> initial;
  /// The time that passes before the first row. At 0 the first row is the initial state.
  std::optional<double> transient;
  /// The standard deviation of Gaussian observation noise, as a share of each column's own.
  double noise = 0;
  std::uint64_t seed = 1;
};

std::vector<Option> describe(GenerateOptions& options);

/// The names that `generate` takes.
std::vector<std::string_view> system_names();

/// Simulates "lorenz", "roessler", "lorenz96", "mackey-glass", "henon" or "logistic". Flows carry
/// their time axis. Throws InputError if the orbit diverges.
Series generate(std::string_view name, const GenerateOptions& options = {});

}  // namespace takens
