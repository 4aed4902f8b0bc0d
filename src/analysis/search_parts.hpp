#pragma once

#include <memory>

#include "takens/analysis/embed.hpp"

namespace takens {

/// Each builds the part that `options` names, and adds the options that it used to `used`.
std::unique_ptr<Objective> make_objective(const EmbedOptions& options, Settings& used);
std::unique_ptr<Preselection> make_preselection(const EmbedOptions& options, Settings& used);

}  // namespace takens
