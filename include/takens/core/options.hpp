#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace takens {

/// One member of an options struct, under the name that users type. Each such struct has a
/// function `describe(Options&)` that lists its members; the program and the Python package both
/// fill the struct through that list, so names, defaults and help stand once.
struct Option {
  std::string_view name;  ///< As in "max_lag", which the program spells --max-lag.
  std::variant<bool*, int*, double*, std::uint64_t*, std::string*, std::optional<int>*,
               std::optional<double>*, std::optional<std::string>*, std::vector<int>*,
               std::vector<double>*, std::vector<std::string>*>
      value;
  std::string_view help;
};

}  // namespace takens
