#include "takens/search/expansion.hpp"

#include <algorithm>
#include <utility>

namespace takens {
namespace {

int largest_delay(const Path& path) { return std::ranges::max(path, {}, &Term::delay).delay; }

}  // namespace

Embedding to_embedding(const Path& path, const Series& series, Direction direction) {
  const int span = largest_delay(path);
  Embedding embedding;
  for (const auto [column, delay] : path) {
    embedding.push_back(
        {series.columns()[column].name, direction == Direction::forward ? span - delay : delay});
  }
  return embedding;
}

Expansion::Expansion(const SearchSpace& space, Path path, Direction direction)
    : space_(space), path_(std::move(path)), direction_(direction), span_(largest_delay(path_)) {}

ShiftedSignal Expansion::coordinate(Term term) const {
  return {&space_.signals()[term.column], offset_of(term.delay, direction_)};
}

std::vector<ShiftedSignal> Expansion::coordinates(std::optional<Term> candidate) const {
  std::vector<ShiftedSignal> all;
  for (const Term term : path_) all.push_back(coordinate(term));
  if (candidate) all.push_back(coordinate(*candidate));
  return all;
}

std::vector<Axis> Expansion::axes(std::optional<Term> candidate) const {
  return axes_of(coordinates(candidate));
}

Margin Expansion::margin(const Reach& reach, std::optional<Term> candidate) const {
  const int span = std::max({span_, reach.delays, candidate ? candidate->delay : 0});
  return direction_ == Direction::forward ? Margin{0, span + reach.ahead}
                                          : Margin{span, reach.ahead};
}

Expansion::View& Expansion::view(const Reach& reach) {
  const Margin wanted = margin(reach);
  for (View& known : views_) {
    if (known.margin == wanted && known.target == reach.target) return known;
  }
  std::vector<Axis> read = axes();
  if (reach.target) {
    read.push_back({space_.signals()[reach.target->column].values, reach.target->offset});
  }
  const auto points_among = [&](const std::optional<std::vector<Row>>& rows) {
    return Points{axes(), rows ? complete_rows(read, space_.segments(), wanted, *rows)
                               : complete_rows(read, space_.segments(), wanted)};
  };
  std::optional<Points> sample;
  if (space_.query_rows() || space_.library_rows()) sample = points_among(space_.query_rows());
  views_.push_back(
      {wanted, reach.target, KdTree(points_among(space_.library_rows())), std::move(sample)});
  return views_.back();
}

const Neighbors& Expansion::neighbors(int k, const Reach& reach) {
  View& rows = view(reach);
  for (const Neighbors& known : rows.neighbors) {
    if (known.k >= k) return known;
  }
  return rows.neighbors.emplace_back(nearest(rows.tree, rows.queries(), rule(k)));
}

std::vector<double> Expansion::score_children(
    std::span<const Term> candidates, int k, const Reach& reach,
    const std::function<double(Term, const Neighbors&)>& score) {
  std::vector<Sibling> siblings;
  for (const Term term : candidates) {
    siblings.push_back({coordinate(term).axis(), margin(reach, term)});
  }
  std::vector<double> scores(candidates.size(), missing);
  const View& rows = view(reach);
  nearest_in_siblings(rows.tree, rows.queries(), siblings, rule(k),
                      [&](int child, const Neighbors& found) {
                        if (found.size() < fewest_queries) return;
                        scores[child] = score(candidates[child], found);
                      });
  return scores;
}

}  // namespace takens
