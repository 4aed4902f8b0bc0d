#include "takens/core/version.hpp"

namespace takens {

std::string_view version() { return TAKENS_VERSION; }

}  // namespace takens
