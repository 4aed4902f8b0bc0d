#pragma once

#include <optional>
#include <string>
#include <vector>

#include "takens/search/grid.hpp"

namespace takens {

/// Skill over the horizon inside the search period, beside that of forecasting no change.
struct HorizonSweep {
  std::vector<int> horizons;
  std::vector<double> rho;
  std::vector<double> baseline;
};

/// How the skill of one cell decays, at horizons that grow by about 30 %, and at `horizon`.
HorizonSweep sweep_horizons(const Holdout& holdout, const GridCell& cell, int horizon);

struct HorizonChoice {
  int horizon = 1;
  /// The best skill on the grid at each horizon that was tried.
  HorizonSweep evidence;
  /// Why this horizon, for the user.
  std::string note;
};

/// The shortest horizon at which the best uniform embedding clearly beats no change: its ρ leads by
/// 0.5, or by three quarters of its largest lead if that is less. Where every lead could be chance,
/// the autocorrelation time.
HorizonChoice choose_horizon(const Holdout& holdout, std::optional<int> max_dimension = {},
                             std::optional<int> max_delay = {});

}  // namespace takens
