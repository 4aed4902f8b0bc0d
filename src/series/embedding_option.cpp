#include "takens/series/embedding_option.hpp"

namespace takens {

Embedding given_embedding(std::string_view text, const Series& series) {
  if (text != no_embedding) return parse_embedding(text);
  Embedding embedding;
  for (const Column& column : series.columns()) embedding.push_back({column.name});
  return embedding;
}

Embedding named_coordinates(const std::optional<std::string>& text) {
  return text && *text != no_embedding ? parse_embedding(*text) : Embedding{};
}

}  // namespace takens
