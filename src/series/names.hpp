#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace takens {

/// The position of `name`, spelt exactly or else in another letter case.
std::optional<int> find_name(const std::vector<std::string>& names, std::string_view name);

[[noreturn]] void throw_unknown_column(const std::vector<std::string>& names,
                                       std::string_view name);

/// The first few names, printable and with commas between them.
std::string listed(const std::vector<std::string>& names);

template <class Named>
std::vector<std::string> names_of(const std::vector<Named>& columns) {
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const Named& column : columns) names.push_back(column.name);
  return names;
}

}  // namespace takens
