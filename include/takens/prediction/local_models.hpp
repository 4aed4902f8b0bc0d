#pragma once

#include <span>
#include <vector>

#include "takens/neighbors/nearest.hpp"

namespace takens {

/// Throws InputError unless both have the same dimension, of at least 1.
void require_comparable(const Points& library, const Points& queries);

// Each model estimates `target` at every query from its value at the query's neighbours, which
// must not be missing. Queries and neighbours are rows on the same `axes`, or each on their own.

/// The mean over the neighbours.
std::vector<double> neighbor_mean(const Neighbors& neighbors, Axis target);

/// Simplex projection (Sugihara and May 1990): weights exp(-distance / nearest distance). If the
/// nearest distance is 0, only the neighbours at that distance count.
std::vector<double> simplex_mean(const Neighbors& neighbors, std::span<const Axis> axes,
                                 Axis target);
/// A nearest distance under `least_distance` counts as that in the divisor.
std::vector<double> simplex_mean(const Neighbors& neighbors, std::span<const Axis> library_axes,
                                 std::span<const Axis> query_axes, Axis target,
                                 double least_distance = 0);

inline constexpr double default_ridge = 1e-8;

/// Twice the number of coefficients keeps a plane from merely interpolating.
constexpr int neighbors_for_a_plane(int dimension) { return 2 * (dimension + 1); }

/// A least-squares plane through the neighbours, for each target: [target][query]. `ridge`, a share
/// of their variance, damps the slope in directions that they hardly span.
std::vector<std::vector<double>> local_linear_fits(const Neighbors& neighbors,
                                                   std::span<const Axis> library_axes,
                                                   std::span<const Axis> query_axes,
                                                   std::span<const Axis> targets,
                                                   double ridge = default_ridge);
inline std::vector<double> local_linear_fit(const Neighbors& neighbors,
                                            std::span<const Axis> library_axes,
                                            std::span<const Axis> query_axes, Axis target,
                                            double ridge = default_ridge) {
  return local_linear_fits(neighbors, library_axes, query_axes, {&target, 1}, ridge).front();
}

std::vector<double> values_at(Axis target, std::span<const Row> rows);
/// `target` at each query.
std::vector<double> observed_values(const Neighbors& neighbors, Axis target);

}  // namespace takens
