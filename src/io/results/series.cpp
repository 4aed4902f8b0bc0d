#include "io/results/document.hpp"
#include "io/results/summary.hpp"
#include "takens/io/series_json.hpp"
#include "takens/series/table.hpp"

namespace takens {

std::string generated_json(const Series& series, const Settings& settings) {
  Report report = start_report(series);
  report.settings = settings;
  Json columns = Json::object();
  for (const TableColumn& column : to_table(series).columns) columns[column.name] = column.numbers;
  return result_document("generate", {{"columns", columns}}, report, data_line(report.data) + "\n");
}

}  // namespace takens
