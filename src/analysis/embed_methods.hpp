#pragma once

#include "takens/analysis/embed.hpp"

namespace takens {

/// Whether the caller chose an objective or a preselection, which turns auto into mcdts.
bool names_parts(const EmbedOptions& options, SearchParts parts);

/// Adds the limits of a tree search and, if it ran trials, their settings.
void record_tree_search(const SearchOptions& search, Settings& used);

/// Runs a method other than the automatic one on a prepared series, and adds the options that it
/// used to `used`.
SearchResult run_embed_method(const Series& series, const EmbedOptions& options, SearchParts parts,
                              Settings& used);

}  // namespace takens
