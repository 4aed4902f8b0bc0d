#include "module.hpp"

#include <system_error>

#include "takens/core/version.hpp"

namespace takens::python {
namespace {

std::vector<void (*)(nb::module_&)>& binders() {
  static std::vector<void (*)(nb::module_&)> all;
  return all;
}

}  // namespace

bool register_bindings(void (*bind)(nb::module_&)) {
  binders().push_back(bind);
  return true;
}

}  // namespace takens::python

NB_MODULE(_core, core) {
  // Objects that a daemon thread or a notebook still holds at exit are no leak.
  nanobind::set_leak_warnings(false);
  const nanobind::exception<std::system_error> file_error(core, "FileError", PyExc_OSError);
  core.attr("version") = takens::version();
  core.attr("options") = nanobind::dict();
  for (const auto bind : takens::python::binders()) bind(core);
}
