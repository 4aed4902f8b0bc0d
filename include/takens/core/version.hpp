#pragma once

#include <string_view>

namespace takens {

/// The library's release, as in "0.1.0".
std::string_view version();

}  // namespace takens
