#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "takens/analysis/report.hpp"
#include "takens/core/options.hpp"
#include "takens/search/horizon.hpp"

namespace takens {

/// `describe` explains each member. What is left empty is chosen from the search period.
struct ScanOptions {
  std::optional<std::string> target;
  std::optional<int> horizon;
  std::optional<int> max_dimension;
  std::optional<int> max_delay;
  std::optional<int> gap;
  int max_queries = Grid::default_max_queries;
  std::uint64_t seed = 1;
  PreparationOptions preparation;
};

std::vector<Option> describe(ScanOptions& options);

/// The same scan at another horizon.
struct NearbyHorizon {
  int horizon = 0;
  GridCell best;
  /// Whether the scan's own winner lies on the plateau there.
  bool agrees = false;
};

struct ScanResult {
  Report report;
  /// That of the best cell.
  Embedding embedding;
  /// The scores that made the choice, and so flatter it.
  GridSkill grid;
  HoldoutTest test;
  int autocorrelation_time = 0;
  /// Of the best cell.
  HorizonSweep sweep;
  /// Both are empty where the horizon was given.
  HorizonSweep horizon_choice;
  std::vector<NearbyHorizon> nearby;
};

/// Chooses the dimension and delay that forecast the target best, in the first three quarters
/// of the rows, and tests that choice once on the rest.
ScanResult scan(const Series& series, const ScanOptions& options = {});

}  // namespace takens
