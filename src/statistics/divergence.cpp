#include "takens/statistics/divergence.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "takens/core/execution.hpp"
#include "takens/neighbors/nearest.hpp"
#include "takens/statistics/autocorrelation.hpp"
#include "takens/statistics/weighted_mean.hpp"

namespace takens {
namespace {

constexpr int followed_states = 2000;
constexpr int fewest_followed = 30;
constexpr int divergence_parts = 10;
constexpr int first_length_in_windows = 16;
constexpr int last_length_in_windows = 256;

/// Whether rows are so close in time that their differences give the direction of motion.
bool is_sampled_flow(std::span<const ShiftedSignal> coordinates,
                     std::span<const RowRange> segments) {
  return coordinates.size() >= 3 && std::ranges::all_of(coordinates, [&](const auto& coordinate) {
           return Autocorrelation(coordinate.signal->values, segments).at(1) > 0.5;
         });
}

/// Central differences of fourth order, up to a factor.
std::vector<double> velocity_of(const Signal& signal, std::span<const RowRange> segments) {
  const std::vector<double> values = bridge_holes(signal, segments, 2).values;
  std::vector<double> velocity(values.size(), missing);
  for (const Row row : complete_rows({}, segments, {2, 2})) {
    velocity[row] = 8 * (values[row + 1] - values[row - 1]) - (values[row + 2] - values[row - 2]);
  }
  return velocity;
}

/// Distances between states, from which the part along the flow is left out if there is a flow.
class Separation {
 public:
  Separation(std::span<const ShiftedSignal> coordinates, std::span<const RowRange> segments)
      : axes_(axes_of(coordinates)), least_(resolution_of(coordinates)) {
    if (!is_sampled_flow(coordinates, segments)) return;
    for (const auto& [signal, offset] : coordinates) {
      if (!velocities_.contains(signal)) velocities_[signal] = velocity_of(*signal, segments);
      flow_.push_back({velocities_[signal], offset});
    }
  }

  bool across_flow() const { return !flow_.empty(); }

  /// Slides `neighbor` along its orbit, inside `room`, while that brings it closer to `row`.
  Row aligned(Row row, Row neighbor, RowRange room) const {
    if (!across_flow()) return neighbor;
    double least = squared_distance(axes_, row, neighbor);
    for (const int direction : {-1, 1}) {
      for (; room.contains(neighbor + direction); neighbor += direction) {
        const double next = squared_distance(axes_, row, neighbor + direction);
        if (!(next < least)) break;
        least = next;
      }
    }
    return neighbor;
  }

  /// The mean of the two velocities is parallel to a chord, so curvature adds no error.
  double between(Row row, Row neighbor) const {
    double along = 0;
    double speed = 0;
    for (std::size_t axis = 0; axis < flow_.size(); ++axis) {
      const double velocity = flow_[axis][row] + flow_[axis][neighbor];
      along += velocity * (axes_[axis][row] - axes_[axis][neighbor]);
      speed += velocity * velocity;
    }
    const double square =
        squared_distance(axes_, row, neighbor) - (speed == 0 ? 0 : along * along / speed);
    return std::sqrt(std::max(square / static_cast<double>(axes_.size()), least_ * least_));
  }

  /// Noise keeps a small distance from growing as fast as the true one under it. By Stein's lemma,
  /// the share that is lost is on average the variance of the difference's noise, times the
  /// divergence of v / |v|² at the difference v. That is softened here, to stay finite at 0.
  double hidden_share(double distance, double noise) const {
    if (noise == 0) return 0;
    constexpr double softening = 0.25;
    const auto coordinates = static_cast<double>(axes_.size());
    const double freedom = coordinates - (across_flow() ? 1 : 0);
    const double square = coordinates * distance * distance / (2 * noise * noise);
    return ((freedom - 2) * square + freedom * softening) / std::pow(square + softening, 2);
  }

 private:
  std::vector<Axis> axes_;
  double least_;
  std::map<const Signal*, std::vector<double>> velocities_;
  std::vector<Axis> flow_;
};

/// A state and its neighbours, on their way.
struct FollowedState {
  struct Companion {
    Row row;        ///< Less the steps taken.
    RowRange room;  ///< From its start to the end of its segment.
  };

  RowRange room;
  std::vector<Companion> companions;
  double first_log_distance = 0;

  /// NaN where a value is missing or a segment has ended. Steps must rise by `stride`.
  double distance(const Separation& separation, int step, int stride) {
    const Row row = room.begin + step;
    if (!room.contains(row)) return missing;
    WeightedMean mean;
    for (Companion& companion : companions) {
      const Row expected = companion.row + step;
      if (!companion.room.contains(expected)) continue;
      const Row found = separation.aligned(row, expected,
                                           {std::max(companion.room.begin, expected - stride),
                                            std::min(companion.room.end, expected + stride + 1)});
      companion.row = found - step;
      const double apart = separation.between(row, found);
      if (!std::isnan(apart)) mean += {apart, 1};
    }
    return mean.value();
  }
};

std::vector<FollowedState> start_following(const std::vector<Axis>& axes,
                                           std::span<const RowRange> segments,
                                           const Separation& separation,
                                           const DivergenceOptions& options) {
  const Points library{axes, complete_rows(axes, segments)};
  if (library.size() < fewest_followed) return {};
  Points queries{axes, {}};
  const int stride = block_count(library.size(), followed_states);
  for (int index = 0; index < library.size(); index += stride) {
    queries.rows.push_back(library.rows[index]);
  }
  const Neighbors neighbors =
      nearest(KdTree(library), queries,
              {.k = options.neighbors, .theiler = options.theiler, .segments = segments});

  const auto room_after = [&](Row row) { return RowRange{row, segment_of(row, segments).end}; };
  std::vector<FollowedState> states;
  for (int query = 0; query < neighbors.size(); ++query) {
    FollowedState state{room_after(neighbors.queries[query]), {}};
    for (const Row row : neighbors.of(query)) state.companions.push_back({row, room_after(row)});
    state.first_log_distance = std::log(state.distance(separation, 0, 0));
    if (!std::isnan(state.first_log_distance)) states.push_back(std::move(state));
  }
  return states;
}

double unrelated_log_distance(std::span<const FollowedState> states, const Separation& separation) {
  Random random(0);
  WeightedMean mean;
  for (const FollowedState& state : states) {
    const Row other = states[random.below(static_cast<int>(states.size()))].room.begin;
    if (other != state.room.begin)
      mean += {std::log(separation.between(state.room.begin, other)), 1};
  }
  return mean.value();
}

WeightedMean total_of(std::span<const WeightedMean> parts) {
  WeightedMean all;
  for (const WeightedMean& part : parts) all += part;
  return all;
}

/// Whether the second half of the curve adds little to its rise.
bool has_levelled_off(const Divergence& curve) {
  const std::vector<double>& y = curve.log_distance;
  const double start = y[points_within(curve.steps, {0, 1.0 * curve.window}).end - 1];
  return y.back() - y[y.size() / 2] < 0.25 * (y.back() - start);
}

}  // namespace

Divergence divergence(std::span<const ShiftedSignal> coordinates,
                      std::span<const RowRange> segments, const DivergenceOptions& options) {
  const Separation separation(coordinates, segments);
  Divergence curve{.parts = std::vector<std::vector<double>>(divergence_parts),
                   .noise = options.noise,
                   .window = 1 - std::ranges::min(coordinates, {}, &ShiftedSignal::offset).offset,
                   .across_flow = separation.across_flow()};
  std::vector<FollowedState> states =
      start_following(axes_of(coordinates), segments, separation, options);
  const int count = static_cast<int>(states.size());
  if (count < fewest_followed) return curve;
  curve.unrelated = unrelated_log_distance(states, separation);
  WeightedMean start;
  for (const FollowedState& state : states) start += {state.first_log_distance, 1};

  const Region cover = options.cover.value_or(Region{0, 0});
  const double spacing =
      std::min(curve.window / 4.0, options.cover ? (cover.to - cover.from) / 4 : HUGE_VAL);
  const int stride = std::max(1, static_cast<int>(spacing));
  const double longest = std::max(cover.to, 1.0 * last_length_in_windows * curve.window);
  double enough_pairs = fewest_followed;
  for (int step = 0, checked = first_length_in_windows * curve.window; step <= longest;
       step += stride) {
    // Averaging each pair's own growth keeps pairs that drop out from bending the curve.
    std::vector<WeightedMean> growth(divergence_parts);
    std::vector<WeightedMean> hidden(divergence_parts);
    parallel_for(divergence_parts, [&](int part) {
      for (int index = part * count / divergence_parts;
           index < (part + 1) * count / divergence_parts; ++index) {
        const double now = states[index].distance(separation, step, std::min(step, stride));
        if (std::isnan(now)) continue;
        growth[part] += {std::log(now) - states[index].first_log_distance, 1};
        hidden[part] += {separation.hidden_share(now, options.noise), 1};
      }
    });
    const WeightedMean all = total_of(growth);
    if (all.weight < enough_pairs) break;
    if (step <= curve.window) enough_pairs = std::max(1.0 * fewest_followed, all.weight / 3);

    curve.steps.push_back(step);
    curve.log_distance.push_back(start.value() + all.value());
    curve.hidden.push_back(total_of(hidden).value());
    for (int part = 0; part < divergence_parts; ++part) {
      curve.parts[part].push_back(start.value() + growth[part].value());
    }
    if (step < std::max(1.0 * checked, cover.to)) continue;
    if (has_levelled_off(curve)) break;
    checked *= 2;
  }
  return curve;
}

}  // namespace takens
