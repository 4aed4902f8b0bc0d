#include "takens/recurrence/plot.hpp"

#include <gmock/gmock.h>

#include <bitset>

#include "support/brute_force.hpp"
#include "support/every_target.hpp"

namespace takens {
namespace {

constexpr int most_plain_rows = 1100;

/// Whole-numbered random walks, folded so that they recur, in three segments with holes.
struct RandomStates {
  std::vector<std::vector<double>> columns;
  std::vector<RowRange> segments;
  Points first;
  Points second;
  PairRule rule;

  RandomStates(Random& random, int rows) {
    const int dimension = 1 + random.below(4);
    const double holes = random.below(2) * 0.01;
    for (int column = 0; column < 2 * dimension; ++column) {
      double sum = 0;
      for (double& value : columns.emplace_back(test::random_values(random, rows, 1, holes))) {
        if (!std::isnan(value)) value = sum = std::fmod(sum + value, 7);
      }
      (column < dimension ? first : second).axes.push_back({columns.back()});
    }
    segments = {{0, rows}};
    if (rows > 10 && random.below(2) == 0) segments = {{0, 3}, {3, rows / 2}, {rows / 2, rows}};
    first.rows = complete_rows(first.axes, segments);
    second.rows = complete_rows(second.axes, segments);
    rule = {static_cast<Metric>(random.below(3)), std::array{-1, 0, 3, 70}[random.below(4)]};
  }
};

/// Every distance, by position. NaN where a vector is lacking or the window hides the pair.
using PlainMatrix = std::vector<std::vector<double>>;

double plain_distance(const Points& first, Row i, const Points& second, Row j, Metric metric) {
  double squares = 0;
  double sum = 0;
  double largest = 0;
  for (int axis = 0; axis < first.dimension(); ++axis) {
    const double gap = std::abs(first.axes[axis][i] - second.axes[axis][j]);
    squares += gap * gap;
    sum += gap;
    largest = std::max(largest, gap);
  }
  if (metric == Metric::max && !std::isnan(sum)) return largest;
  return metric == Metric::euclidean ? std::sqrt(squares) : sum;
}

PlainMatrix plain_matrix(const Points& first, const Points& second,
                         const std::vector<RowRange>& segments, PairRule rule) {
  const std::size_t size = segments.back().end + segments.size() - 1;
  PlainMatrix matrix(size, std::vector(size, missing));
  for (std::size_t a = 0; a < segments.size(); ++a) {
    for (std::size_t b = 0; b < segments.size(); ++b) {
      for (Row i = segments[a].begin; i < segments[a].end; ++i) {
        for (Row j = segments[b].begin; j < segments[b].end; ++j) {
          if (a == b && std::abs(i - j) <= rule.theiler) continue;
          matrix[i + a][j + b] = plain_distance(first, i, second, j, rule.metric);
        }
      }
    }
  }
  return matrix;
}

void tally(Histogram& histogram, int length) {
  if (length >= std::ssize(histogram)) histogram.resize(length + 1);
  ++histogram[length];
}

struct PlainPlot {
  PlainMatrix matrix;
  double threshold;

  int size() const { return static_cast<int>(matrix.size()); }
  bool at(int i, int j) const {
    return i >= 0 && j >= 0 && i < size() && j < size() && matrix[i][j] <= threshold;
  }
  /// The length of the line that begins at (i, j), or 0.
  int line_from(int i, int j, int slope) const {
    int length = 0;
    while (!at(i - slope, j - 1) && at(i + slope * length, j + length)) ++length;
    return length;
  }

  LineCounts lines(const Trajectory& second) const {
    LineCounts counts{.by_lag = std::vector<std::int64_t>(size())};
    for (int i = 0; i < size(); ++i) {
      int last_length = 0;
      int last_cell = 0;
      for (int j = 0; j < size(); ++j) {
        if (!second.has(j)) last_length = 0;
        if (!at(i, j)) continue;
        ++counts.by_lag[std::abs(i - j)];
        if (const int length = line_from(i, j, 1); length > 0) tally(counts.diagonal, length);
        if (const int length = line_from(i, j, 0); length > 0) {
          tally(counts.vertical, length);
          const int time = j - last_cell - 1 + last_length / 2 + length / 2;
          if (last_length > 0) tally(counts.recurrence_times, time);
          last_length = length;
        }
        last_cell = j;
      }
    }
    return counts;
  }

  double transitivity() const {
    std::vector<std::bitset<most_plain_rows + 2>> links(size());
    for (int i = 0; i < size(); ++i) {
      for (int j = 0; j < size(); ++j) links[i][j] = i != j && at(i, j);
    }
    double closed = 0;
    double triples = 0;
    for (int i = 0; i < size(); ++i) {
      triples += static_cast<double>(links[i].count() * (links[i].count() - 1));
      for (int j = 0; j < size(); ++j) {
        if (links[i][j]) closed += static_cast<double>((links[i] & links[j]).count());
      }
    }
    return closed / triples;
  }
};

void expect_cells(const RecurrencePlot& plot, const PlainPlot& plain) {
  const Picture picture = survey(plot, 30).picture;
  std::vector counts(picture.rows.size(), std::vector<std::int64_t>(picture.rows.size()));
  SparsePlot sparse{.starts = {0}};
  for (int i = 0; i < plain.size(); ++i) {
    for (int j = 0; j < plain.size(); ++j) {
      if (!plain.at(i, j)) continue;
      ++counts.at(i / picture.step).at(j / picture.step);
      sparse.columns.push_back(j);
    }
    sparse.starts.push_back(static_cast<int>(sparse.columns.size()));
  }
  EXPECT_LE(picture.rows.size(), 30);
  EXPECT_EQ(picture.counts, counts);
  EXPECT_EQ(to_sparse(plot).starts, sparse.starts);
  EXPECT_EQ(to_sparse(plot).columns, sparse.columns);
}

void expect_plot(const RecurrencePlot& plot, const PlainPlot& plain) {
  const LineCounts expected = plain.lines(plot.pairs().second());
  test::on_every_target([&] {
    const LineCounts lines = survey(plot).lines;
    EXPECT_EQ(lines.diagonal, expected.diagonal);
    EXPECT_EQ(lines.vertical, expected.vertical);
    EXPECT_EQ(lines.recurrence_times, expected.recurrence_times);
    EXPECT_EQ(lines.by_lag, expected.by_lag);
  });
  expect_cells(plot, plain);
}

/// Sizes lie on both sides of a word and of a stripe.
template <class Check>
void for_random_states(Check check) {
  Random random(1);
  for (const int rows :
       {1, 2, 13, 63, 64, 65, 128, 200, 200, 300, 510, 511, 512, 513, 1024, 1100}) {
    SCOPED_TRACE(rows);
    RandomStates states(random, rows);
    check(states, std::array{0.0, 2.0, 3.0, 5.0, 100.0}[random.below(5)]);
  }
}

TEST(RecurrencePlot, EqualsThePlainMatrix) {
  for_random_states([](const RandomStates& states, double threshold) {
    const auto& [columns, segments, first, second, rule] = states;
    RecurrencePlot plot;
    plot.layers.push_back({Pairs(first, segments, rule), threshold});
    expect_plot(plot, {plain_matrix(first, first, segments, rule), threshold});
    const PlainPlot network{plain_matrix(first, first, segments, {rule.metric, 0}), threshold};
    const auto expected = testing::NanSensitiveDoubleEq(network.transitivity());
    test::on_every_target([&] { EXPECT_THAT(transitivity(plot), expected); });
  });
}

TEST(RecurrencePlot, CrossPlotEqualsThePlainMatrix) {
  for_random_states([](const RandomStates& states, double threshold) {
    const auto& [columns, segments, first, second, rule] = states;
    RecurrencePlot plot;
    plot.layers.push_back({Pairs(first, second, segments, rule), threshold});
    expect_plot(plot, {plain_matrix(first, second, segments, rule), threshold});
  });
}

TEST(RecurrencePlot, JointPlotEqualsThePlainMatrix) {
  for_random_states([](RandomStates& states, double threshold) {
    auto& [columns, segments, first, second, rule] = states;
    const PlainMatrix other = plain_matrix(second, second, segments, rule);
    PlainPlot plain{plain_matrix(first, first, segments, rule), threshold};
    for (int i = 0; i < plain.size(); ++i) {
      for (int j = 0; j < plain.size(); ++j) {
        if (!(other[i][j] <= 4)) plain.matrix[i][j] = missing;
      }
    }
    std::vector<Row> shared;
    std::ranges::set_intersection(first.rows, second.rows, std::back_inserter(shared));
    first.rows = second.rows = shared;
    RecurrencePlot plot;
    plot.layers.push_back({Pairs(first, segments, rule), threshold});
    plot.layers.push_back({Pairs(second, segments, rule), 4});
    expect_plot(plot, plain);
  });
}

void expect_counts(const Pairs& pairs, const PlainMatrix& matrix) {
  std::vector<double> sorted;
  for (const auto& row : matrix) {
    std::ranges::copy_if(row, std::back_inserter(sorted), [](double d) { return !std::isnan(d); });
  }
  std::ranges::sort(sorted);
  ASSERT_EQ(pairs.count(), sorted.size());
  if (sorted.empty()) return;
  const std::vector<double> radii{2, 0, 50, 1, 3.5};
  std::vector<std::int64_t> counts(radii.size());
  std::ranges::transform(radii, counts.begin(), [&](double radius) {
    return std::ranges::upper_bound(sorted, radius) - sorted.begin();
  });
  test::on_every_target([&] {
    EXPECT_EQ(count_within(pairs, radii), counts);
    for (const std::size_t percent : {1, 7, 100}) {
      EXPECT_EQ(radius_at_rate(pairs, percent / 100.0),
                sorted[(percent * sorted.size() - 1) / 100]);
    }
  });
}

TEST(Pairs, CountsAndRadiiEqualThoseOfSortedDistances) {
  Random random(2);
  for_random_states([&](RandomStates& states, double threshold) {
    auto& [columns, segments, first, second, rule] = states;
    if (threshold > 2) {
      for (double& value : columns.front()) value += random.uniform();
    }
    expect_counts(Pairs(first, segments, rule), plain_matrix(first, first, segments, rule));
    expect_counts(Pairs(first, second, segments, rule),
                  plain_matrix(first, second, segments, rule));
  });
}

/// One column as the state.
Pairs pairs_of_values(const std::vector<double>& values) {
  const std::vector<RowRange> segments{{0, static_cast<Row>(values.size())}};
  Points points{.axes = {{values}}};
  points.rows = complete_rows(points.axes, segments);
  return {points, segments};
}

TEST(Pairs, FindsTheRadiusAmongMoreTiesThanItKeeps) {
  std::vector<double> values(6000);
  for (std::size_t row = 0; row < values.size(); ++row) values[row] = row % 2 == 0 ? 0 : 3;
  const Pairs pairs = pairs_of_values(values);
  EXPECT_EQ(radius_at_rate(pairs, 0.05), 0);
  EXPECT_EQ(radius_at_rate(pairs, 2999.0 / 5999), 0);
  EXPECT_EQ(radius_at_rate(pairs, 0.5), 3);
}

TEST(Pairs, EqualDecimalDistancesStayEqualAtAnyScale) {
  for (const double scale : {1.0, 1e-200, 1e200}) {
    std::vector<double> values(100);
    for (int row = 0; row < 100; ++row) values[row] = (1000 + row) / 10.0 * scale;
    EXPECT_EQ(count_within(pairs_of_values(values), std::array{0.1 * scale}).front(), 2 * 99);
  }
}

TEST(RecurrencePlot, TransitivityOfALongChainHasItsKnownValue) {
  // Linked to two on each side, n nodes make n - 2 triangles and 12 n - 32 ordered triples.
  constexpr int count = 21'000;
  std::vector<double> values(count);
  for (int row = 0; row < count; ++row) values[row] = row * 1009 % count;
  RecurrencePlot plot;
  plot.layers.push_back({pairs_of_values(values), 2});
  EXPECT_DOUBLE_EQ(transitivity(plot), 6.0 * (count - 2) / (12 * count - 32));
}

}  // namespace
}  // namespace takens
