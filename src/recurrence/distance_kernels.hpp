#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "takens/recurrence/pairs.hpp"

namespace takens::kernels {

/// Positions i of the first trajectory and j of the second. The j's are whole blocks.
struct Tile {
  RowRange i;
  RowRange j;
};

/// Writes the keys of `tile`, one i after another. A pair that lacks a vector gives NaN.
void tile_keys(const Pairs& pairs, Tile tile, double* keys);

/// Writes a bit for each cell of `tile`: whether its key is at most `limit`. The words of
/// successive i's begin `stride` apart. With `intersect`, a bit that is clear stays so.
void tile_bits(const Pairs& pairs, Tile tile, double limit, bool intersect, std::uint64_t* words,
               std::size_t stride);

/// Here and below, `keys` are whole blocks that begin on a cache line.
int count_at_most(std::span<const double> keys, double limit);

struct Kept {
  int below = 0;
  int between = 0;
};

/// Moves the keys in [low, high] to the front, and counts those under `low`.
Kept keep_between(std::span<double> keys, double low, double high);

}  // namespace takens::kernels
