#pragma once

#include <complex>
#include <span>
#include <unsupported/Eigen/FFT>
#include <vector>

namespace takens {

using Spectrum = std::vector<std::complex<double>>;

/// The discrete Fourier transform of real values, in time n log n at every length from 2. One
/// object serves one thread.
class Fourier {
 public:
  explicit Fourier(int length);

  /// Frequencies 0 .. length / 2.
  Spectrum forward(std::span<const double> values);
  std::vector<double> inverse(const Spectrum& spectrum);

 private:
  void transform_by_chirp(Spectrum& values);

  int length_;
  Eigen::FFT<double> plans_;
  Spectrum chirp_;  ///< Empty where the length has only small prime factors.
  Spectrum chirp_filter_;
};

/// The least multiple of 4 from `length` on that has no prime factor above 5.
int fast_fourier_length(int length);

}  // namespace takens
