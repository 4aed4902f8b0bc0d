#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "takens/core/options.hpp"
#include "takens/series/rows.hpp"

namespace takens {

struct SurrogateOptions {
  /// - "shift" rotates the series in time, so it keeps everything but the timing.
  /// - "seasonal" leaves the mean cycle in place and rotates the rest, by whole periods where a
  ///   segment has 40 of them.
  /// - "phase" keeps the Fourier amplitudes and draws new phases (Theiler et al. 1992).
  /// - "iaaft" keeps the values exactly and the amplitudes closely (Schreiber and Schmitz 1996).
  std::string method = "iaaft";
  int count = 199;
  /// In rows, for "seasonal". By default it is found in the data.
  std::optional<double> period;
  std::uint64_t seed = 1;
  /// Lets "phase" and "iaaft" work on a few percent more rows, where that makes them several times
  /// faster. They then keep the shape of the spectrum, and not each of its amplitudes.
  bool padded = false;
};

std::vector<Option> describe(SurrogateOptions& options);

/// Series that resemble a column, for testing what it would show by chance. Each segment is treated
/// alone. Missing values move with a rotation, and otherwise stay where they are.
class Surrogates {
 public:
  /// No segments stand for one. Throws InputError if "seasonal" has no period and finds none.
  Surrogates(std::span<const double> values, std::span<const RowRange> segments,
             const SurrogateOptions& options = {});

  /// `options.count`, or fewer where the series has no more rotations. Those are evenly spaced, so
  /// that the data's rank among them is uniform however smooth it is.
  int size() const { return size_; }
  /// Surrogate 0 .. size() - 1. Calls may come in any order and from any thread.
  std::vector<double> draw(int index) const;

  /// By how many rows, forward or back, a rotation moves the longest segment.
  std::optional<int> displacement(int index) const;
  /// As used.
  std::optional<double> period() const { return period_; }

 private:
  struct Stretch;

  void prepare_rotations();
  void prepare_spectra(bool padded);
  int rotation_step(int index) const;
  std::vector<double> rotated(int index) const;

  std::vector<double> values_;
  std::vector<RowRange> segments_;
  RowRange longest_;
  std::uint64_t seed_;
  int size_;
  bool rotates_;
  bool keeps_values_;
  std::optional<double> period_;
  std::vector<double> cycle_;
  std::vector<std::shared_ptr<const Stretch>> stretches_;
};

/// At least 80 % of `range`, cut so that its end runs most smoothly into its start. "phase" and
/// "iaaft" turn a jump there into noise, against which any smooth series looks nonlinear; so cut
/// the data to these rows before comparing it with them.
RowRange matching_ends(std::span<const double> values, RowRange range);

}  // namespace takens
