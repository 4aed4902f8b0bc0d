#include "statistics/fourier.hpp"

#include <algorithm>
#include <cstdint>
#include <numbers>

namespace takens {
namespace {

/// Eigen's time grows with the largest prime factor. Past this one, the chirp is faster.
constexpr int largest_direct_factor = 43;

bool has_factors_up_to(int number, int largest) {
  for (int factor = 2; factor <= largest; ++factor) {
    while (number % factor == 0) number /= factor;
  }
  return number == 1;
}

}  // namespace

int fast_fourier_length(int length) {
  while (length % 4 != 0 || !has_factors_up_to(length, 5)) ++length;
  return length;
}

Fourier::Fourier(int length) : length_(length) {
  plans_.SetFlag(Eigen::FFT<double>::HalfSpectrum);
  if (has_factors_up_to(length, largest_direct_factor)) return;

  Spectrum filter(fast_fourier_length(2 * length));
  for (std::int64_t index = 0; index < length; ++index) {
    const auto square = static_cast<double>(index * index % (std::int64_t{2} * length));
    chirp_.push_back(std::polar(1.0, -std::numbers::pi * square / length));
    filter[index] = filter[(filter.size() - index) % filter.size()] = std::conj(chirp_.back());
  }
  plans_.fwd(chirp_filter_, filter);
}

/// Bluestein's identity turns the transform into a convolution, which may have any longer length.
void Fourier::transform_by_chirp(Spectrum& values) {
  Spectrum padded(chirp_filter_.size());
  std::ranges::transform(values, chirp_, padded.begin(), std::multiplies());
  Spectrum product;
  plans_.fwd(product, padded);
  std::ranges::transform(product, chirp_filter_, product.begin(), std::multiplies());
  plans_.inv(padded, product);
  std::ranges::transform(chirp_, padded, values.begin(), std::multiplies());
}

Spectrum Fourier::forward(std::span<const double> values) {
  if (chirp_.empty()) {
    Spectrum half(length_ / 2 + 1);
    plans_.fwd(half.data(), values.data(), length_);
    return half;
  }
  Spectrum spectrum(values.begin(), values.end());
  transform_by_chirp(spectrum);
  spectrum.resize(length_ / 2 + 1);
  return spectrum;
}

std::vector<double> Fourier::inverse(const Spectrum& spectrum) {
  std::vector<double> values(length_);
  if (chirp_.empty()) {
    plans_.inv(values.data(), spectrum.data(), length_);
    return values;
  }
  Spectrum conjugate(length_);
  for (int index = 0; index < length_; ++index) {
    conjugate[index] =
        2 * index <= length_ ? std::conj(spectrum[index]) : spectrum[length_ - index];
  }
  transform_by_chirp(conjugate);
  for (int index = 0; index < length_; ++index) values[index] = conjugate[index].real() / length_;
  return values;
}

}  // namespace takens
