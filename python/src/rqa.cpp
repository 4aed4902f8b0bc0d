#include "takens/analysis/rqa.hpp"

#include "call.hpp"
#include "tables.hpp"
#include "takens/io/rqa_result.hpp"

namespace takens::python {
namespace {

/// Takes the data and the states, and returns `work(series)`.
template <class Work>
auto run_on_states(Call& call, const RecurrenceOptions& options, Work work) {
  Input input = call.input();
  if (const auto& partner = options.cross ? options.cross : options.joint) {
    input.options = with_columns_of(input.options, parse_embedding(*partner), {});
  }
  return call.run([&] { return work(input.read(options.embedding)); });
}

void bind_rqa(nb::module_& core) {
  bind_call<RqaOptions>(core, "rqa", [](Call& call) {
    const auto options = call.options<RqaOptions>();
    return run_on_states(call, options.plot,
                         [&](const Series& series) { return to_json(rqa(series, options)); });
  });
  bind_call<RecurrenceOptions>(core, "recurrence_matrix", [](Call& call) {
    const auto options = call.options<RecurrenceOptions>();
    SparsePlot sparse = run_on_states(
        call, options, [&](const Series& series) { return recurrence_matrix(series, options); });
    return nb::make_tuple(to_array(std::move(sparse.columns)), to_array(std::move(sparse.starts)));
  });
}

const bool rqa_bound = register_bindings(bind_rqa);

}  // namespace
}  // namespace takens::python
