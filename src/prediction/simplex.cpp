#include "takens/prediction/simplex.hpp"

#include "takens/prediction/local_models.hpp"

namespace takens {

std::vector<double> simplex(const KdTree& library, Axis target, const Points& queries,
                            const SimplexOptions& options) {
  require_comparable(library.points(), queries);
  const Neighbors neighbors = nearest(library, queries,
                                      {.k = options.neighbors.value_or(library.dimension() + 1),
                                       .theiler = options.theiler,
                                       .segments = options.segments});
  std::vector<double> found =
      simplex_mean(neighbors, library.points().axes, queries.axes, target, options.least_distance);
  if (neighbors.size() == queries.size()) return found;

  std::vector<double> estimates(queries.size(), missing);
  for (int query = 0, next = 0; next < neighbors.size(); ++query) {
    if (queries.rows[query] == neighbors.queries[next]) estimates[query] = found[next++];
  }
  return estimates;
}

}  // namespace takens
