#pragma once

#include <string>

#include "takens/series/embedding.hpp"

namespace takens {

/// Reads "x:0,x:9,y:18", or the embedding of the saved result at a path that ends in .json.
Embedding read_embedding(const std::string& text_or_path);

/// The same as the option `embedding` takes it, which may also be `no_embedding`.
std::string embedding_text(const std::string& text_or_path);

}  // namespace takens
