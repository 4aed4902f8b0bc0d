#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "takens/core/options.hpp"

namespace takens {

using SettingValue = std::variant<bool, int, double, std::uint64_t, std::string, std::vector<int>,
                                  std::vector<double>, std::vector<std::string>>;

/// Options by name, with the values that a computation used.
using Settings = std::map<std::string, SettingValue, std::less<>>;

/// The options that hold a value.
Settings settings_of(const std::vector<Option>& options);

/// The same for a struct that has a `describe`.
template <class Options>
Settings settings_of(Options options)
  requires requires { describe(options); }
{
  return settings_of(describe(options));
}

/// Puts `given`, if there is one, in place of the default in `value`, and records the outcome.
template <class T>
void take(Settings& used, const std::string& name, const std::optional<T>& given, T& value) {
  value = given.value_or(value);
  used[name] = value;
}

/// The same where there is no default.
template <class T>
void take(Settings& used, const std::string& name, const std::optional<T>& given,
          std::optional<T>& value) {
  if (given) take(used, name, given, value.emplace());
}

/// A note for each option in `given` that differs from its default and is not among those `used`.
std::vector<std::string> notes_on_unused(const Settings& given, const Settings& defaults,
                                         const Settings& used);

}  // namespace takens
