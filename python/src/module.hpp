#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

namespace takens::python {

namespace nb = nanobind;

/// Each topic's file calls this to initialise a constant, so adding one changes no other file.
bool register_bindings(void (*bind)(nb::module_&));

}  // namespace takens::python
