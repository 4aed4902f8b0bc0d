#include "takens/analysis/cross_mapping.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "support/reference.hpp"
#include "takens/core/error.hpp"

namespace takens {
namespace {

Series stored_pair(Row rows = 3000) {
  return test::stored_series("logistic_pair.csv", {"x", "y"}, rows);
}

TEST(CrossMapping, MatchesEdmkitWithTheWholeLibrary) {
  const Series pair = stored_pair();
  for (const test::Case& stored : test::stored_cases("edm/cross_map")) {
    SCOPED_TRACE(stored.dump());
    const int lag = stored["lag"];
    const int theiler = stored["theiler"];
    const auto rho = [&](const char* effect, const char* cause) {
      const auto result = cross_map(
          pair,
          {.embedding = to_string(uniform_embedding(effect, stored["dimension"], stored["delay"])),
           .target = cause,
           .lag = lag,
           .theiler = theiler,
           .prefixes = {3000},
           .lags = {lag}});
      EXPECT_EQ(result.sweep->rho[0], result.reading.rho);
      EXPECT_EQ(result.prefix->rho[0], result.reading.rho);
      return result.reading.rho;
    };
    EXPECT_NEAR(rho("y", "x"), stored["x_from_y"], test::tolerance);
    EXPECT_NEAR(rho("x", "y"), stored["y_from_x"], test::tolerance);
    const auto matrix =
        cross_map_matrix(pair, {stored["dimension"], stored["delay"], lag, theiler});
    EXPECT_NEAR(matrix[1][0], stored["x_from_y"], test::tolerance);
    EXPECT_NEAR(matrix[0][1], stored["y_from_x"], test::tolerance);
  }
}

TEST(CrossMapping, MatchesPyEdmWithRandomLibraries) {
  for (const test::Case& stored : test::stored_cases("edm/convergence")) {
    const auto curve =
        cross_map(stored_pair(), {.embedding = to_string(uniform_embedding(stored["effect"], 2, 1)),
                                  .target = stored["cause"],
                                  .theiler = 0,
                                  .sizes = stored["sizes"]})
            .convergence.value();
    ASSERT_EQ(curve.mean.size(), 10);
    for (std::size_t size = 0; size < curve.mean.size(); ++size) {
      const double deviation = stored["sd"][size];
      // Four standard errors of the difference between two means of 100.
      EXPECT_NEAR(curve.mean[size], stored["mean"][size], 4 * deviation * std::sqrt(2 / 100.0));
      EXPECT_NEAR(curve.deviation[size] / deviation, 1, 0.5);
    }
  }
}

TEST(CrossMapping, APrefixIsTheSeriesCutShort) {
  const CrossMappingOptions options{
      .embedding = "y:0,y:1", .target = "x", .lag = 2, .theiler = 3, .curves = {"prefix"}};
  const PrefixCurve curve = cross_map(stored_pair(1000), options).prefix.value();
  ASSERT_EQ(curve.sizes.size(), 46);
  EXPECT_EQ(curve.sizes[10], 300);
  EXPECT_NEAR(curve.rho[10], cross_map(stored_pair(300), options).reading.rho, 1e-12);

  double products = 0;
  double squares = 0;
  for (std::size_t step = 0; step < 46; ++step) {
    products += (curve.sizes[step] - 550) * curve.rho[step];
    squares += std::pow(curve.sizes[step] - 550, 2);
  }
  EXPECT_NEAR(curve.slope, products / squares, 1e-15);
  EXPECT_TRUE(curve.passes());
  EXPECT_FALSE((PrefixCurve{.rho = {0.1, 0.2}, .slope = 1}).passes());
  EXPECT_FALSE((PrefixCurve{.rho = {0.9, 0.8}, .slope = -1}).passes());
}

TEST(CrossMapping, WorksOutOnlyTheCurvesThatAreAskedFor) {
  CrossMappingOptions options{.embedding = "y:0,y:1", .target = "x", .samples = 2};
  const CrossMappingResult all = cross_map(stored_pair(200), options);
  EXPECT_TRUE(all.convergence && all.prefix && all.sweep);
  options.lags = {-1};
  const CrossMappingResult swept = cross_map(stored_pair(200), options);
  EXPECT_FALSE(swept.convergence || swept.prefix);
  EXPECT_EQ(swept.sweep.value().rho[0], all.sweep->rho[9]);
  options.curves = {"none"};
  const CrossMappingResult bare = cross_map(stored_pair(200), options);
  EXPECT_FALSE(bare.convergence || bare.prefix || bare.sweep);
  EXPECT_EQ(bare.reading.rho, all.reading.rho);
  options.curves = {"lags"};
  EXPECT_THROW(cross_map(stored_pair(200), options), InputError);
}

TEST(CrossMapping, RefusesWhatTheDataCannotGive) {
  const Series pair = stored_pair(100);
  EXPECT_THROW(cross_map(pair, {.embedding = "y:0,y:1", .target = "x", .sizes = {100}}),
               InputError);
  EXPECT_THROW(cross_map(pair, {.embedding = "y:0,y:1", .target = "x", .lag = -99}), InputError);
  EXPECT_THROW(cross_map(pair, {.embedding = "y:0,y:1", .target = "z"}), InputError);
  EXPECT_THROW(cross_map_matrix(pair, {.delay = 50}), InputError);
}

}  // namespace
}  // namespace takens
