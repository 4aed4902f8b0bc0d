#pragma once

#include <string>
#include <vector>

#include "takens/analysis/forecast.hpp"

namespace takens {

/// Splits the values of `target` up to its last one: three fifths to train, and a fifth each to
/// validate and test. Of a very long series only the end is used.
ForecastPeriods forecast_periods(const Series& series, const std::string& target);

/// How many rows of `series` its first `rows` rows after thinning by `every` are taken from.
Row rows_before_thinning(const Series& series, Row rows, int every);

/// `target`, then the columns that vary in the training period, have most of its values and reach
/// the origin. Notes the others.
std::vector<std::string> helpful_columns(const Series& series, const std::string& target,
                                         const ForecastPeriods& periods, Report& report);

}  // namespace takens
