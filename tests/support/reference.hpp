#pragma once

#include <gmock/gmock.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "takens/io/read.hpp"
#include "takens/search/expansion.hpp"

namespace takens::test {

using Case = nlohmann::json;

/// The agreement expected with stored values.
inline constexpr double tolerance = 1e-9;

/// The first rows of some columns of a stored series.
inline Series stored_series(const std::string& file, const std::vector<std::string>& columns,
                            Row rows) {
  return read_table(TAKENS_TEST_DATA "/series/" + file, {.columns = columns}).slice({0, rows});
}

inline Series series_of(const Case& stored) {
  return stored_series(stored["input"], stored["columns"], stored["rows"]);
}

/// The cases of a file such as "julia/pecuzal".
inline Case stored_cases(const std::string& name) {
  return Case::parse(std::ifstream(TAKENS_TEST_DATA "/" + name + ".json"));
}

inline std::string label(const Case& stored) {
  return stored["input"].dump() + stored["columns"].dump();
}

inline Path path_of(const Case& series, const Case& delays) {
  Path path;
  for (std::size_t index = 0; index < delays.size(); ++index) {
    path.push_back({series[index], delays[index]});
  }
  return path;
}

inline std::vector<int> delays_of(const SearchResult& result) {
  std::vector<int> delays;
  delays.reserve(result.cycles.size());
  for (const Cycle& cycle : result.cycles) delays.push_back(cycle.delay);
  return delays;
}

/// Matches numbers that agree with a stored list.
inline auto near_stored(const Case& values) {
  return testing::Pointwise(testing::DoubleNear(tolerance), values.get<std::vector<double>>());
}

}  // namespace takens::test
