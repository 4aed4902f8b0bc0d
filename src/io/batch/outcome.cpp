#include "io/batch/outcome.hpp"

#include <new>

#include "takens/core/error.hpp"
#include "takens/core/text.hpp"
#include "takens/io/ccm_result.hpp"
#include "takens/io/rqa_result.hpp"

namespace takens {
namespace {

BatchCell cell_at(const TableColumn& column, Row row) {
  if (!column.text.empty()) return column.text[row];
  return column.numbers[row];
}

std::vector<NamedCells> rows_of(const Table& table) {
  std::vector<NamedCells> rows(table.rows());
  for (Row row = 0; row < table.rows(); ++row) {
    for (const TableColumn& column : table.columns) {
      const bool whole = is_among(column.name, "lag first_row last_row");
      rows[row].emplace_back(column.name,
                             whole ? static_cast<int>(column.numbers[row]) : cell_at(column, row));
    }
  }
  return rows;
}

NamedCells embedding_cells(const Embedding& embedding) {
  return {{"embedding", to_string(embedding)}, {"dimension", static_cast<int>(embedding.size())}};
}

void add_test_cells(NamedCells& row, const HoldoutTest& test) {
  row.insert(row.end(), {{"horizon", test.horizon},
                         {"test_rho", test.simplex.rho},
                         {"baseline_test_rho", test.persistence.rho},
                         {"beats_baseline", test.beats_baseline}});
}

Outcome analyse_item(const Series& series, const EmbedOptions& options) {
  const EmbedResult result = embed(series, options);
  const SearchResult& search = result.search;
  NamedCells row = embedding_cells(search.embedding);
  row.insert(row.end(), {{"loss", search.loss},
                         {"stop_reason", std::string(to_string(search.stop_reason))},
                         {"max_lag", *search.options.max_lag},
                         {"theiler", *search.options.theiler}});
  if (result.test) add_test_cells(row, *result.test);
  if (const auto nonlinear = result.is_nonlinear()) row.emplace_back("nonlinear", *nonlinear);
  return {{row}, result.report.notes};
}

Outcome analyse_item(const Series& series, const ScanOptions& options) {
  const ScanResult result = scan(series, options);
  NamedCells row = embedding_cells(result.embedding);
  row.insert(row.end(), {{"delay", result.grid.best.delay}, {"rho", result.grid.best.rho}});
  add_test_cells(row, result.test);
  return {{row}, result.report.notes};
}

Outcome analyse_item(const Series& series, const CcmOptions& options) {
  return {.tested = test_links(series, options)};
}

Outcome analyse_item(const Series& series, const RqaOptions& options) {
  const RqaResult result = rqa(series, options);
  Table table = to_table(result);
  // Files may call their clocks by different names.
  if (options.window) table.columns.front().name = "time";
  std::vector<NamedCells> rows = rows_of(table);
  for (NamedCells& row : rows) {
    row.insert(row.end() - std::ssize(result.measures),
               {{"embedding", to_string(result.embedding)}, {"threshold", result.threshold}});
  }
  return {std::move(rows), result.report.notes};
}

}  // namespace

Outcome outcome_of(const Task& task) {
  try {
    return std::visit([&](const auto& options) { return analyse_item(task.series, options); },
                      task.analysis);
  } catch (const std::exception&) {
    return {.error = current_failure()};
  }
}

Outcome outcome_of(const CcmResult& result) {
  std::vector<NamedCells> rows = rows_of(to_table(result));
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const std::optional<bool> causal = result.links[index].causal();
    for (auto& [name, cell] : rows[index]) {
      if (name == "causal") cell = causal ? BatchCell(*causal) : missing;
    }
  }
  return {std::move(rows), result.report.notes};
}

std::string current_failure() {
  try {
    throw;
  } catch (const Interrupted&) {
    throw;
  } catch (const std::bad_alloc&) {
    return "out of memory; use fewer `threads`, `rows` or `columns`";
  } catch (const std::exception& error) {
    return valid_utf8(error.what());
  }
}

NamedCells labels_of(const Series& series, const Item& item) {
  NamedCells labels;
  if (item.column) labels.emplace_back("column", *item.column);
  if (!item.window) return labels;
  const int every = (item.rows.size() - 1) / (item.window->size() - 1);
  const Row middle = item.rows.begin + item.window->size() / 2 * every;
  labels.insert(labels.end(), {{"time", cell_at(time_column(series.time(), {middle}), 0)},
                               {"first_row", item.window->begin + 1},
                               {"last_row", item.window->end}});
  return labels;
}

}  // namespace takens
