#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "takens/series/points.hpp"
#include "takens/series/read_options.hpp"
#include "takens/series/series.hpp"

namespace takens {

/// At time t this coordinate holds column[t - lag].
struct Coordinate {
  std::string column;
  int lag = 0;

  auto operator<=>(const Coordinate&) const = default;
};

/// Lags count samples into the past, and the smallest is 0.
using Embedding = std::vector<Coordinate>;

/// Reads "x:0,x:9,y:18".
Embedding parse_embedding(std::string_view text);
std::string to_string(const Embedding& embedding);

/// Lags 0, delay, 2 delay, ... of one column.
Embedding uniform_embedding(const std::string& column, int dimension, int delay);

int largest_lag(const Embedding& embedding);

/// Throws InputError unless there is a coordinate, none is repeated, and the smallest lag is 0.
void validate(const Embedding& embedding);

/// `options`, changed to read what an analysis names: the columns of `embedding`, if it is not
/// empty, and `target`.
ReadOptions with_columns_of(ReadOptions options, const Embedding& embedding,
                            const std::optional<std::string>& target);

/// Every complete vector of `series`, read in place. None spans two segments.
Points delay_points(const Series& series, const Embedding& embedding, Margin margin = {});

}  // namespace takens
