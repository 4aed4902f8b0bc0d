#include "takens/analysis/statistics.hpp"

#include "call.hpp"
#include "tables.hpp"
#include "takens/series/delay_vectors.hpp"
#include "takens/series/embedding_option.hpp"
#include "takens/series/preparation.hpp"

namespace takens::python {
namespace {

/// A statistic's own options, with those that say what it is a statistic of.
template <class Own>
struct OnEmbedding {
  std::optional<std::string> embedding;
  Own own;
  PreparationOptions preparation;
};

struct NoOptions {};

std::vector<Option> describe(NoOptions& /*options*/) { return {}; }

template <class Own>
std::vector<Option> describe(OnEmbedding<Own>& options) {
  std::vector<Option> all = describe(options.own);
  for (const Option& option : describe(options.preparation)) all.push_back(option);
  if constexpr (!std::is_same_v<Own, LagCurveOptions>) {
    all.push_back(
        {"embedding", &options.embedding,
         "As in \"x:0,x:9\", or (column, lag) pairs, a result, or the path of a saved one"});
  }
  return all;
}

struct Vectors {
  Table table;
  std::vector<Row> rows;
};

nb::object to_python(double value) { return nb::float_(value); }
nb::object to_python(std::vector<double> curve) { return to_array(std::move(curve)); }

nb::object to_python(NeighborSearchResult found) {
  const std::size_t queries = found.neighbors.size();
  const std::size_t k = found.neighbors.k;
  return nb::make_tuple(to_array(std::move(found.neighbors.queries)),
                        to_array(std::move(found.neighbors.rows), {queries, k}),
                        to_array(std::move(found.distances), {queries, k}), found.theiler);
}

nb::object to_python(Vectors vectors) {
  nb::list columns;
  for (TableColumn& column : vectors.table.columns) {
    columns.append(column_to_python(std::move(column)));
  }
  return nb::make_tuple(to_array(std::move(vectors.rows)), columns);
}

template <class Own, class Statistic>
void bind_statistic(nb::module_& core, const char* name, Statistic statistic) {
  bind_call<OnEmbedding<Own>>(core, name, [statistic](Call& call) {
    const auto options = call.options<OnEmbedding<Own>>();
    std::optional<std::string> also_read;
    if constexpr (requires { options.own.candidate; }) also_read = options.own.candidate;
    Input input = call.input();
    return to_python(call.run([&] {
      const Preparation prepared(input.read(options.embedding, also_read), options.preparation);
      return statistic(
          prepared.series(),
          options.embedding ? given_embedding(*options.embedding, prepared.series()) : Embedding{},
          options.own);
    }));
  });
}

void bind_statistics(nb::module_& core) {
  bind_statistic<LagCurveOptions>(core, "autocorrelation", [](auto& series, auto&&, auto& options) {
    return autocorrelation(series, options);
  });
  bind_statistic<LagCurveOptions>(
      core, "mutual_information",
      [](auto& series, auto&&, auto& options) { return mutual_information(series, options); });
  bind_statistic<ContinuityCurveOptions>(core, "continuity",
                                         [](auto&&... all) { return continuity(all...); });
  bind_statistic<UzalCostOptions>(core, "uzal_cost",
                                  [](auto&&... all) { return uzal_cost(all...); });
  bind_statistic<DeltaLOptions>(core, "delta_l", [](auto&&... all) { return delta_l(all...); });
  bind_statistic<FalseShareOptions>(core, "false_neighbors", false_neighbors);
  bind_statistic<NeighborSearchOptions>(core, "nearest_neighbors", nearest_neighbors);
  bind_statistic<NoOptions>(core, "delay_vectors", [](auto& series, const auto& embedding, auto&) {
    return Vectors{delay_vectors(series, embedding), delay_points(series, embedding).rows};
  });
}

const bool statistics_bound = register_bindings(bind_statistics);

}  // namespace
}  // namespace takens::python
