#pragma once

#include <span>
#include <vector>

#include "takens/neighbors/nearest.hpp"
#include "takens/series/signal.hpp"

namespace takens {

/// The published factors by which a distance must grow to be false.
inline constexpr double hegger_ratio = 2;
inline constexpr double kennel_ratio = 10;

/// How far each query is from its nearest neighbour.
struct NearestDistances {
  std::vector<Row> queries;  ///< Rising.
  std::vector<double> distances;
};

/// A distance below the resolution counts as the resolution, so that ratios of them exist.
NearestDistances nearest_distances(std::span<const ShiftedSignal> coordinates,
                                   const Neighbors& neighbors);

/// Hegger and Kantz (1999): of the queries whose neighbour is closer than 1 / ratio, the share
/// whose nearest distance grows more than `ratio` times with one more coordinate. NaN if none is
/// that close.
double false_neighbor_share(const NearestDistances& before, const NearestDistances& after,
                            double ratio);

/// Kennel, Brown and Abarbanel (1992): the share of nearest neighbours that `next` moves apart by
/// more than `ratio` times their distance, or to more than two standard deviations.
double kennel_share(std::span<const ShiftedSignal> coordinates, ShiftedSignal next,
                    const Neighbors& neighbors, double ratio);

/// Cao (1997): the mean factor by which `next` lengthens the distance to the nearest neighbour.
double cao_growth(std::span<const ShiftedSignal> coordinates, ShiftedSignal next,
                  const Neighbors& neighbors);

}  // namespace takens
