#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace takens::systems {

using State = std::vector<double>;

struct Parameter {
  std::string_view name;
  double value = 0;
  double lowest = -1e6;
  double highest = 1e6;
  bool whole = false;
};

/// A system with its parameters filled in, ready for one run.
struct Model {
  std::vector<std::string> columns;
  /// A state that leads onto the attractor, as do all within 0.05 of it in each coordinate.
  State typical_state;
  /// The longest time that `advance` covers accurately in one call.
  double longest_step = 1;
  std::function<void(State& state, double time)> advance;
};

struct System {
  std::string_view name;
  /// Whether time counts iterations.
  bool is_map = false;
  double default_step = 1;
  double default_transient = 1000;
  std::vector<Parameter> parameters;
  /// Takes the parameters' values in the order above.
  Model (*model)(std::span<const double> values) = nullptr;
};

System lorenz();
System roessler();
System lorenz96();
System mackey_glass();
System henon();
System logistic();

/// The values of the system's parameters after `changes`, each as in "rho=28".
std::vector<double> parameter_values(const System& system, const std::vector<std::string>& changes);

}  // namespace takens::systems
