#pragma once

#include <optional>
#include <string>
#include <vector>

#include "takens/analysis/automatic.hpp"
#include "takens/analysis/nonlinearity.hpp"
#include "takens/analysis/report.hpp"
#include "takens/core/options.hpp"
#include "takens/search/holdout.hpp"
#include "takens/search/objective.hpp"
#include "takens/search/preselection.hpp"
#include "takens/search/result.hpp"
#include "takens/series/preparation.hpp"

namespace takens {

/// `describe` explains each member. What is left empty takes the method's own default.
struct EmbedOptions {
  std::string method = "auto";
  std::optional<std::string> objective;
  std::optional<std::string> preselect;
  std::optional<std::string> embedding;
  std::optional<std::string> target;
  std::optional<int> horizon;
  std::optional<int> gap;
  std::optional<std::string> model;
  std::optional<double> ratio;
  std::optional<int> delay;
  std::optional<std::string> delay_from;
  std::optional<int> neighbors;
  std::optional<int> horizon_step;
  SearchOptions search;
  PreparationOptions preparation;
};

std::vector<Option> describe(EmbedOptions& options);

/// A caller's own parts of the search, in place of those that the options name.
struct SearchParts {
  const Preselection* preselection = nullptr;
  const Objective* objective = nullptr;
};

struct EmbedResult {
  Report report;
  SearchResult search;
  /// The first so many rows were searched, and gave the trend and season of the preparation.
  Row searched_rows = 0;
  std::optional<AutomaticEvidence> automatic;
  /// For the automatic method, where rows were held out.
  std::optional<NonlinearityTest> nonlinearity;
  /// For the automatic method and the objective skill: how the later rows came out.
  std::optional<HoldoutTest> test;
  /// How many complete delay vectors the series has.
  int vectors = 0;
  /// For plots: the first three coordinates along the start of the trajectory, thinned, in the
  /// data's units. NaN marks a break.
  std::vector<std::vector<double>> attractor;

  /// Whether the series is more than linearly correlated noise, if that could be tested.
  std::optional<bool> is_nonlinear() const;
};

/// Finds delay coordinates for `series`, or scores `options.embedding`. An interrupted search
/// returns its best so far.
EmbedResult embed(const Series& series, const EmbedOptions& options = {}, SearchParts parts = {});

}  // namespace takens
