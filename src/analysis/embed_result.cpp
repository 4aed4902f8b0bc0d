#include "analysis/embed_result.hpp"

#include <algorithm>
#include <utility>

namespace takens {
namespace {

constexpr std::size_t most_plotted_vectors = 2000;

/// About eight points per Theiler window draw a smooth line.
std::vector<std::vector<double>> thinned_trajectory(const Points& points, int theiler) {
  const std::size_t stride = std::max(1, (theiler + 4) / 8);
  const std::size_t end = std::min(points.rows.size(), most_plotted_vectors * stride);
  std::vector<std::vector<double>> coordinates(std::min(points.dimension(), 3));
  for (std::size_t axis = 0; axis < coordinates.size(); ++axis) {
    for (std::size_t index = 0; index < end; index += stride) {
      const Row row = points.rows[index];
      if (index > 0 && row - points.rows[index - stride] > 2 * static_cast<Row>(stride)) {
        coordinates[axis].push_back(missing);
      }
      coordinates[axis].push_back(points.axes[axis][row]);
    }
  }
  return coordinates;
}

}  // namespace

EmbedResult embed_result(SearchResult search, Settings used, const Series& prepared,
                         Row searched_rows, const EmbedOptions& options) {
  const SearchOptions resolved = search.options;
  used.merge(settings_of(options.preparation));
  used["max_lag"] = *resolved.max_lag;
  used["theiler"] = *resolved.theiler;
  used["max_dimension"] = resolved.max_dimension;
  used["max_queries"] = resolved.max_queries;
  used["seed"] = resolved.seed;
  if (resolved.threshold) used["threshold"] = *resolved.threshold;

  EmbedResult result{start_report(prepared), std::move(search), searched_rows};
  Report& report = result.report;
  report.add_notes(result.search.notes);
  report.add_notes(notes_on_unused(settings_of(options), settings_of(EmbedOptions{}), used));
  report.settings = std::move(used);
  if (result.search.embedding.empty()) return result;

  const Points points = delay_points(prepared, result.search.embedding);
  result.vectors = points.size();
  result.attractor = thinned_trajectory(points, *resolved.theiler);
  return result;
}

}  // namespace takens
