#pragma once

#include <span>
#include <vector>

#include "takens/series/embedding.hpp"

namespace takens {

/// A least-squares plane for each target, through all of a library or an even sample of a very long
/// one.
class LinearModel {
 public:
  /// `library` must not be empty, and neither its vectors nor their targets may be missing.
  LinearModel(const Points& library, std::span<const Axis> targets);

  std::vector<double> predict(const Points& queries, std::size_t target = 0) const;

 private:
  struct Plane {
    double intercept;
    std::vector<double> slopes;
  };

  std::vector<Plane> planes_;
};

/// Lags 0 .. p - 1 of every column of `series`, with the order p that predicts the next value of
/// `target` best by the Bayesian information criterion. Orders up to `highest_order` are tried, as
/// far as the complete rows support them.
Embedding autoregression_lags(const Series& series, std::string_view target, int highest_order);

}  // namespace takens
