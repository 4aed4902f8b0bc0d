#pragma once

#include <span>

#include "takens/neighbors/nearest.hpp"
#include "takens/series/signal.hpp"

namespace takens {

/// The rows first .. last relative to a vector's newest coordinate; negative ones lie in its past.
struct Stretch {
  int first;
  int last;
};

/// How far neighbours lie apart along a stretch of their trajectories: the mean over queries of the
/// log of their RMS difference in `signals`, over the stretch and the neighbours. It is taken at
/// two scales and averaged: all the neighbours judge the shape of the state space, and the
/// `nearest` few whether it folds onto itself. Terms that read a missing value are left out.
///
/// Every row in `neighbors` needs room for the stretch.
double spread(std::span<const Signal> signals, const Neighbors& neighbors, int nearest,
              Stretch stretch);

}  // namespace takens
