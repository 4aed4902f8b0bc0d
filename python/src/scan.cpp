#include "takens/analysis/scan.hpp"

#include "call.hpp"
#include "takens/io/scan_result.hpp"

namespace takens::python {
namespace {

void bind_scan(nb::module_& core) {
  bind_analysis<ScanOptions>(core, "scan", [](Input& input, const ScanOptions& options) {
    return scan(input.read({}, options.target), options);
  });
}

const bool scan_bound = register_bindings(bind_scan);

}  // namespace
}  // namespace takens::python
