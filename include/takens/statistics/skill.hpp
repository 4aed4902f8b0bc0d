#pragma once

#include <span>

namespace takens {

// Scores of a prediction. Pairs with a missing value are left out, and a score that is not defined
// is NaN. Each throws InputError for unequal lengths.

/// Pearson's ρ.
double pearson(std::span<const double> predicted, std::span<const double> observed);
double rmse(std::span<const double> predicted, std::span<const double> observed);
double mae(std::span<const double> predicted, std::span<const double> observed);

/// The Kullback-Leibler divergence of the observed histogram from the predicted one, each of values
/// divided by their own maximum. Bins have a round width by Sturges' rule and cover the
/// predictions. One that holds no prediction counts as holding half of one.
double histogram_divergence(std::span<const double> predicted, std::span<const double> observed);

}  // namespace takens
