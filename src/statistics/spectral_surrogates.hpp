#pragma once

#include <span>
#include <vector>

#include "takens/core/random.hpp"

namespace takens {

/// Phase-randomised and IAAFT surrogates of one stretch that begins and ends with a value and has
/// only short holes.
class SpectralSurrogates {
 public:
  /// With `padded`, the end is mirrored up to a length whose Fourier transform is fast.
  SpectralSurrogates(std::span<const double> values, bool padded, Random& random);

  /// Each replaces the values in `out`, a copy of the stretch, and leaves its holes.
  void randomize_phases(Random& random, std::span<double> out) const;
  void iaaft(Random& random, std::span<double> out) const;

 private:
  double center_;
  double scale_;
  std::vector<double> amplitudes_;  ///< Of (values - center) / scale, filled and padded.
  std::vector<double> sorted_;      ///< The same values in rising order.
  std::vector<double> recorded_;    ///< The values as given, in rising order.
  double negligible_error_;         ///< In the amplitudes, as a sum of squares.
};

}  // namespace takens
