#include "takens/series/delay_vectors.hpp"

#include <utility>

namespace takens {

Table delay_vectors(const Series& series, const Embedding& embedding) {
  const Points points = delay_points(series, embedding);
  Table table{.columns = {time_column(series.time(), points.rows)}};
  for (int axis = 0; axis < points.dimension(); ++axis) {
    TableColumn column{.name = to_string({embedding[axis]})};
    column.numbers.reserve(points.size());
    for (const Row row : points.rows) column.numbers.push_back(points.axes[axis][row]);
    table.columns.push_back(std::move(column));
  }
  return table;
}

}  // namespace takens
