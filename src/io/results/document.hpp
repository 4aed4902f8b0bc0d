#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "takens/analysis/report.hpp"
#include "takens/series/embedding.hpp"

namespace takens {

/// Keeps fields in the order they are written. It writes NaN as null.
using Json = nlohmann::ordered_json;

/// The version of the layout of saved results.
inline constexpr int result_format = 1;

/// One JSON object: the report and the summary, then the fields of `answer`.
std::string result_document(std::string_view command, const Json& answer, const Report& report,
                            const std::string& summary);

/// One top-level field a line, after the fields that every document begins with.
std::string document(std::string_view command, const Json& fields);

Json settings_json(const Settings& settings);
Json embedding_json(const Embedding& embedding);

/// `convert` applied to each item.
template <class Items, class Convert>
Json list_json(const Items& items, Convert convert) {
  Json list = Json::array();
  for (const auto& item : items) list.push_back(convert(item));
  return list;
}

}  // namespace takens
