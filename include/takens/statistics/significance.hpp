#pragma once

#include <span>
#include <vector>

namespace takens {

/// A correlation on a scale where its errors are nearly Gaussian. Finite also at ±1.
double fisher_z(double rho);

/// The share of the data and its surrogates that score at least `observed`. Scores that are NaN
/// are left out.
double rank_p_value(double observed, std::span<const double> surrogates);

/// The chance of `observed` or more under a Laplace distribution with the mean and variance of
/// `surrogates`. It reaches beyond their ranks, and errs high where their tail is Gaussian.
double tail_p_value(double observed, std::span<const double> surrogates);

/// Benjamini and Hochberg's q-values: among the tests with q <= α, a share of at most α is expected
/// to be false. A NaN stays one, and does not count as a test.
std::vector<double> false_discovery_rates(std::span<const double> p_values);

}  // namespace takens
