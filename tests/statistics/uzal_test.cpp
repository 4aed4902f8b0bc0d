#include "takens/statistics/uzal.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "support/brute_force.hpp"
#include "support/every_target.hpp"
#include "support/reference.hpp"
#include "takens/search/objectives.hpp"

namespace takens {
namespace {

/// The mean of E² / ε² at one horizon, from the definition.
double plain_amplification(const std::vector<ShiftedSignal>& coordinates,
                           const Neighbors& neighbors, int horizon) {
  std::vector<WeightedMean> means(coordinates.size());
  for (int query = 0; query < neighbors.size(); ++query) {
    std::vector<Row> ball(neighbors.of(query).begin(), neighbors.of(query).end());
    ball.push_back(neighbors.queries[query]);
    const auto count = static_cast<double>(ball.size());
    double size = 0;
    double resolution = 0;
    for (const ShiftedSignal& coordinate : coordinates) {
      resolution = std::max(resolution, coordinate.signal->resolution);
      for (const Row first : ball) {
        for (const Row second : ball) {
          size += std::pow(coordinate.axis()[first] - coordinate.axis()[second], 2);
        }
      }
    }
    const double weight = 1 / std::max(size / (count * (count - 1)), resolution * resolution);
    for (std::size_t index = 0; index < coordinates.size(); ++index) {
      const Axis axis = coordinates[index].axis();
      double centroid = 0;
      double variance = 0;
      for (const Row row : ball) centroid += axis[row + horizon] / count;
      for (const Row row : ball) variance += std::pow(axis[row + horizon] - centroid, 2) / count;
      if (!std::isnan(variance)) means[index] += {weight * variance, weight};
    }
  }
  double total = 0;
  for (const WeightedMean& mean : means) total += mean.value();
  return total;
}

double plain_delta_l(const Expansion& parent, Term candidate, UzalOptions options) {
  const int max_lag = parent.space().max_lag();
  const Margin margin{0, std::max(parent.span(), candidate.delay) + max_lag};
  const auto neighbors_on = [&](const std::vector<Axis>& axes) {
    const Points points{axes, complete_rows(axes, parent.space().segments(), margin)};
    return test::brute_force_nearest(points, points, parent.rule(options.neighbors));
  };
  const Neighbors before = neighbors_on(parent.axes());
  const Neighbors after = neighbors_on(parent.axes(candidate));
  std::vector<double> changes;
  double parent_sum = 0;
  double child_sum = 0;
  for (int horizon = 2; horizon <= max_lag; horizon += options.horizon_step) {
    parent_sum += plain_amplification(parent.coordinates(), before, horizon);
    child_sum += plain_amplification(parent.coordinates(candidate), after, horizon);
    changes.push_back(0.5 * std::log10(child_sum) - 0.5 * std::log10(parent_sum));
  }
  const auto turn = std::ranges::adjacent_find(
      changes, [](double earlier, double later) { return earlier < 0 && later > earlier; });
  return turn == changes.end() ? changes.back() : *turn;
}

/// A noisy rotation, so that some candidates lower L and some do not.
std::vector<double> noisy_wave(Random& random, int rows, double step, double missing_share) {
  std::vector<double> values = test::random_values(random, rows, 0, missing_share);
  const double frequency = 0.1 + 0.3 * random.uniform();
  for (int row = 0; row < rows; ++row) {
    values[row] = std::sin(frequency * row) + 0.05 * values[row];
    if (step > 0) values[row] = step * std::round(values[row] / step);
  }
  return values;
}

TEST(Uzal, DeltaLEqualsTheDefinitionOnEveryTarget) {
  for (int seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const int rows = 220 + random.below(60);
    const auto wave = [&] {
      return noisy_wave(random, rows, seed % 3 == 0 ? 0.1 : 0, seed % 4 < 2 ? 0.03 : 0);
    };
    const Row cut = seed % 2 == 0 ? rows / 2 : 1;
    const Series series({{"x", wave()}, {"y", wave()}}, {{0, cut}, {cut, rows}});
    const int max_lag = 3 + 3 * seed;
    const SearchSpace space(series, {.max_lag = max_lag, .theiler = 3});
    const UzalOptions options{.neighbors = seed % 4 == 3 ? 1 + seed / 2 : 3,
                              .horizon_step = 1 + seed / 9};
    Path path{{0, 0}, {1, random.below(max_lag)}};
    path.resize(1 + seed % 2);
    std::vector<Term> candidates;
    std::vector<double> expected;
    for (int count = seed % 3 == 2 ? 2 : 9; count > 0; --count) {
      candidates.push_back({random.below(2), 1 + random.below(max_lag)});
      expected.push_back(
          plain_delta_l({space, path, Direction::forward}, candidates.back(), options));
    }
    test::on_every_target([&] {
      Expansion parent(space, path, Direction::forward);
      if (seed >= 6) parent.neighbors(13, parent.every_delay());
      EXPECT_THAT(UzalCost(options).child_losses(parent, 0, candidates),
                  testing::Pointwise(testing::DoubleNear(1e-11), expected));
    });
  }
}

TEST(Uzal, CostMatchesTheStoredValues) {
  for (const test::Case& stored : test::stored_cases("julia/uzal_cost")) {
    const Series series = test::series_of(stored);
    const SearchSpace space(series, {.max_lag = stored["Tw"], .theiler = stored["theiler"]});
    Expansion node(space, test::path_of(stored["series"], stored["delays"]), Direction::forward);
    NoiseAmplification amplification(
        node.coordinates(), node.neighbors(stored["K"], {.ahead = stored["Tw"]}), stored["Tw"]);
    EXPECT_NEAR(uzal_cost(amplification), stored["output"]["L"], test::tolerance)
        << test::label(stored);
  }
}

TEST(Uzal, DeltaLMatchesTheStoredValues) {
  for (const test::Case& stored : test::stored_cases("julia/delta_L")) {
    const Series series = test::series_of(stored);
    const SearchSpace space(series, {.max_lag = stored["Tw"], .theiler = stored["theiler"]});
    Expansion parent(space, test::path_of(stored["parent_series"], stored["parent_delays"]),
                     Direction::forward);
    const Term child{stored["child_series"], stored["child_delay"]};
    EXPECT_NEAR(UzalCost().child_losses(parent, 0, {&child, 1})[0], stored["output"]["delta_L"],
                test::tolerance)
        << test::label(stored);
  }
}

}  // namespace
}  // namespace takens
