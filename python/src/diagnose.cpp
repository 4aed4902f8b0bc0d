#include "takens/analysis/diagnose.hpp"

#include "call.hpp"
#include "takens/io/diagnose_result.hpp"

namespace takens::python {
namespace {

void bind_diagnose(nb::module_& core) {
  bind_analysis<DiagnoseOptions>(core, "diagnose",
                                 [](Input& input, const DiagnoseOptions& options) {
                                   return diagnose(input.read(options.embedding), options);
                                 });
}

const bool diagnose_bound = register_bindings(bind_diagnose);

}  // namespace
}  // namespace takens::python
