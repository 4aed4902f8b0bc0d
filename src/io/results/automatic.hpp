#pragma once

#include <string>

#include "io/results/document.hpp"
#include "takens/analysis/embed.hpp"

namespace takens {

// What the automatic method adds to a result that has `automatic`.

Json automatic_json(const EmbedResult& result);
std::string automatic_lines(const EmbedResult& result);

}  // namespace takens
