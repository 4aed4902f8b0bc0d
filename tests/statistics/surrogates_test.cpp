#include "takens/statistics/surrogates.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

#include "support/brute_force.hpp"
#include "takens/core/error.hpp"
#include "takens/statistics/autocorrelation.hpp"
#include "takens/statistics/season.hpp"
#include "takens/statistics/skill.hpp"

namespace takens {
namespace {

using Values = std::vector<double>;

Values red_noise(int rows, double memory, std::uint64_t seed) {
  Random random(seed);
  Values values = test::random_values(random, rows);
  for (int row = 1; row < rows; ++row) values[row] += memory * values[row - 1];
  return values;
}

Values with_wave(Values values, double period, double amplitude) {
  for (std::size_t row = 0; row < values.size(); ++row) {
    values[row] += amplitude * std::cos(2 * std::numbers::pi * row / period + 1);
  }
  return values;
}

Values amplitudes_by_definition(const Values& values) {
  Values amplitudes;
  for (std::size_t bin = 0; 2 * bin <= values.size(); ++bin) {
    std::complex<double> sum;
    for (std::size_t row = 0; row < values.size(); ++row) {
      sum += values[row] * std::polar(1.0, 2 * std::numbers::pi * bin * row / values.size());
    }
    amplitudes.push_back(std::abs(sum));
  }
  return amplitudes;
}

Values sorted_part(const Values& values, RowRange rows) {
  Values part(values.begin() + rows.begin, values.begin() + rows.end);
  std::erase_if(part, [](double value) { return std::isnan(value); });
  std::ranges::sort(part);
  return part;
}

double step_size(const Values& values) {
  return rmse(std::span(values).subspan(1), std::span(values).first(values.size() - 1));
}

TEST(Surrogates, PhaseKeepsEveryAmplitudeAtAnyLength) {
  for (const int rows : {2, 3, 4, 30, 47, 94, 128, 135, 211}) {
    const Values values = red_noise(rows, 0.5, rows);
    const Values drawn = Surrogates(values, {}, {.method = "phase"}).draw(3);
    EXPECT_THAT(amplitudes_by_definition(drawn),
                testing::Pointwise(testing::DoubleNear(1e-9), amplitudes_by_definition(values)));
    if (rows >= 30) {
      EXPECT_LT(pearson(drawn, values), 0.7);
    }
  }
}

TEST(Surrogates, IaaftKeepsTheValuesAndNearlyTheAmplitudes) {
  for (const int rows : {500, 503}) {
    Values values = red_noise(rows, 0.8, 1);
    for (double& value : values) value = std::round(10 * std::exp(value / 4));
    const Values drawn = Surrogates(values, {}).draw(0);
    EXPECT_EQ(sorted_part(drawn, {0, rows}), sorted_part(values, {0, rows}));
    const Values wanted = amplitudes_by_definition(values);
    const Values got = amplitudes_by_definition(drawn);
    // Iterating to the fixed point in NumPy gives 0.994 to 0.998 on these values.
    EXPECT_GT(pearson(std::span(got).subspan(1), std::span(wanted).subspan(1)), 0.994);
    EXPECT_LT(pearson(drawn, values), 0.5);
  }
}

TEST(Surrogates, PaddedKeepTheValuesAndTheCorrelations) {
  const Values values = red_noise(2003, 0.8, 1);
  const RowRange all{0, 2003};
  const Values drawn = Surrogates(values, {}, {.padded = true}).draw(0);
  EXPECT_EQ(sorted_part(drawn, all), sorted_part(values, all));
  EXPECT_THAT(
      Autocorrelation(drawn, {&all, 1}).curve(10),
      testing::Pointwise(testing::DoubleNear(0.02), Autocorrelation(values, {&all, 1}).curve(10)));
  EXPECT_LT(pearson(drawn, values), 0.3);
}

TEST(Surrogates, DependOnlyOnSeedAndIndex) {
  const Values values = red_noise(200, 0.5, 2);
  const std::vector<RowRange> segments{{0, 120}, {120, 200}};
  for (const char* method : {"shift", "seasonal", "phase", "iaaft"}) {
    const Surrogates first(values, segments, {.method = method, .period = 10});
    EXPECT_NE(first.draw(4), first.draw(5));
    EXPECT_EQ(first.draw(5),
              Surrogates(values, segments, {.method = method, .period = 10}).draw(5));
    EXPECT_NE(first.draw(5),
              Surrogates(values, segments, {.method = method, .period = 10, .seed = 2}).draw(5));
  }
}

TEST(Surrogates, KeepSegmentsApartAndHolesInPlace) {
  Values values = red_noise(400, 0.5, 3);
  std::fill_n(values.begin() + 50, 40, missing);
  values[0] = values[150] = values[300] = values[301] = values[399] = missing;
  const std::vector<RowRange> segments{{0, 200}, {200, 201}, {201, 400}};
  for (const std::string method : {"shift", "iaaft", "phase"}) {
    const Values drawn = Surrogates(values, segments, {.method = method}).draw(70);
    for (const RowRange segment : segments) {
      if (method == "phase") continue;
      EXPECT_EQ(sorted_part(drawn, segment), sorted_part(values, segment));
    }
    for (int row = 0; row < 400 && method != "shift"; ++row) {
      EXPECT_EQ(std::isnan(drawn[row]), std::isnan(values[row]));
    }
  }
}

TEST(Surrogates, HolesMakeNoiseNoSmootherAndCurvesNoRougher) {
  const Values curve = with_wave(with_wave(Values(4000), 40, 1), 25, 1);
  for (Values values : {red_noise(4000, 0, 4), curve}) {
    Random random(5);
    for (double& value : values) value = random.uniform() < 0.2 ? missing : value;
    const Values drawn = Surrogates(values, {}, {.method = "phase"}).draw(0);
    EXPECT_NEAR(step_size(drawn) / step_size(values), 1, 0.03);
  }
}

TEST(Surrogates, ShiftsAreTheDistinctRotations) {
  const Surrogates shifts(Values{1, 2, 3, 4}, {}, {.method = "shift"});
  ASSERT_EQ(shifts.size(), 3);
  EXPECT_EQ(shifts.draw(0), (Values{2, 3, 4, 1}));
  EXPECT_EQ(shifts.draw(2), (Values{4, 1, 2, 3}));
  EXPECT_EQ(shifts.displacement(1), 2);
  EXPECT_EQ(shifts.displacement(2), 1);
  EXPECT_THROW(shifts.draw(3), InputError);
}

TEST(Surrogates, SeasonalKeepsTheCycleAndMovesTheRest) {
  for (const double period : {12.0, 17.3, 100.0}) {
    const Values noise = red_noise(1000, 0.5, 6);
    const Surrogates surrogates(with_wave(noise, period, 3), {}, {.method = "seasonal"});
    EXPECT_NEAR(surrogates.period().value(), period, period * period * 5e-5);
    const Values rest = with_wave(surrogates.draw(20), period, -3);
    EXPECT_LT(std::abs(pearson(rest, noise)), 0.2);
    const RowRange all{0, 1000};
    EXPECT_NEAR(Autocorrelation(rest, {&all, 1}).at(1), 0.5, 0.1);
  }
  EXPECT_THROW(Surrogates(red_noise(1000, 0.5, 6), {}, {.method = "seasonal"}), InputError);
}

TEST(Season, FindsTheFundamentalAndNothingInNoise) {
  EXPECT_EQ(find_period(with_wave(with_wave(red_noise(900, 0, 7), 6, 3), 12, 1)), 12);
  EXPECT_EQ(find_period(with_wave(red_noise(901, 0, 7), 2, 3)), 2);
  EXPECT_EQ(find_period(with_wave(Values(500), 7, 1)), 7);
  EXPECT_NEAR(find_period(with_wave(red_noise(1000, 0.5, 7), 365.25, 2)).value(), 365.25, 10);
  EXPECT_EQ(find_period(Values(100, 1.0)), std::nullopt);
  int found = 0;
  for (int seed = 0; seed < 200; ++seed) found += find_period(red_noise(1000, 0.8, seed)) ? 1 : 0;
  EXPECT_LE(found, 6);
}

TEST(Surrogates, MatchingEndsCutWholePeriods) {
  const RowRange rows = matching_ends(with_wave(Values(1020), 37, 1), {10, 1020});
  EXPECT_EQ(rows.size() % 37, 0);
  EXPECT_GE(rows.size(), 808);
  EXPECT_GE(rows.begin, 10);
}

}  // namespace
}  // namespace takens
