#pragma once

#include "takens/analysis/embed.hpp"

namespace takens {

/// `automatic_embedding` on the first three quarters of the rows, and its tests on the rest. A
/// series that cannot spare them is searched whole.
EmbedResult embed_automatically(const Series& series, const EmbedOptions& options);

}  // namespace takens
