#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "takens/analysis/items.hpp"
#include "takens/io/batch_result.hpp"

namespace takens {

/// Named cells, in the order of their columns.
using NamedCells = std::vector<std::pair<std::string, BatchCell>>;

/// What came of a task, or of a whole item.
struct Outcome {
  std::vector<NamedCells> rows;
  std::vector<std::string> notes;
  /// A block of `ccm` has these instead of rows, since verdicts need all blocks.
  std::optional<CcmResult> tested;
  std::optional<std::string> error;
};

Outcome outcome_of(const Task& task);
Outcome outcome_of(const CcmResult& result);

/// For a catch block: the exception's message. An interruption is no failure, and is thrown on.
std::string current_failure();

/// The cells that tell an item of `series` from the others.
NamedCells labels_of(const Series& series, const Item& item);

}  // namespace takens
