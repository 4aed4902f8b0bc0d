#pragma once

#include <cstdint>
#include <random>

namespace takens {

/// Seeded random numbers that are the same with every standard library: the engine is fixed by
/// the C++ standard, and the distributions, which are not, are written here.
class Random {
 public:
  /// Streams of one seed are independent, so that parallel tasks can each have their own.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0);

  /// Uniform in [0, 1).
  double uniform();
  /// Uniform in 0 .. count - 1.
  int below(int count);
  /// Gaussian with mean 0 and variance 1.
  double normal();

 private:
  std::mt19937_64 engine_;
};

}  // namespace takens
