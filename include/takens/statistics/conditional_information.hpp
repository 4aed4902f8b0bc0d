#pragma once

#include <span>
#include <vector>

#include "takens/neighbors/nearest.hpp"

namespace takens {

/// The information in bits that each of `candidates` holds about `target`, beyond what the state on
/// `given` holds: the nearest-neighbour estimator of Frenzel and Pompe (2007). The joint distance
/// is the largest of the Euclidean one on `given` and the differences on the other two.
///
/// `neighbors`, a few hundred per query on `given`, are all that the estimator looks at: its radius
/// stops at the farthest of them. Their rows need a value on `target`. All axes are standardised.
std::vector<double> conditional_information(std::span<const Axis> candidates, Axis target,
                                            std::span<const Axis> given,
                                            const Neighbors& neighbors);

}  // namespace takens
