#include "systems/system.hpp"

namespace takens::systems {
namespace {

Model henon_model(std::span<const double> values) {
  const auto iterate = [a = values[0], b = values[1]](State& state, double /*time*/) {
    const double x = state[0];
    // Chaos magnifies rounding, so only this order of operations repeats published orbits.
    state[0] = (1 - a * (x * x)) + state[1];
    state[1] = b * x;
  };
  return {.columns = {"x", "y"}, .typical_state = {0, 0}, .advance = iterate};
}

Model logistic_model(std::span<const double> values) {
  const auto iterate = [rx = values[0], ry = values[1], x_to_y = values[2], y_to_x = values[3]](
                           State& state, double /*time*/) {
    const double x = state[0];
    const double y = state[1];
    state[0] = x * (rx - rx * x - y_to_x * y);
    state[1] = y * (ry - ry * y - x_to_y * x);
  };
  return {.columns = {"x", "y"}, .typical_state = {0.4, 0.2}, .advance = iterate};
}

}  // namespace

System henon() {
  return {.name = "henon",
          .is_map = true,
          .parameters = {{"a", 1.4}, {"b", 0.3}},
          .model = henon_model};
}

System logistic() {
  return {.name = "logistic",
          .is_map = true,
          .parameters = {{"rx", 3.8}, {"ry", 3.5}, {"x_to_y", 0.1}, {"y_to_x", 0.02}},
          .model = logistic_model};
}

}  // namespace takens::systems
