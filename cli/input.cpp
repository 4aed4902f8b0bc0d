#include "input.hpp"

#include "output.hpp"
#include "takens/io/read.hpp"
#include "takens/io/saved_embedding.hpp"
#include "takens/series/embedding_option.hpp"

namespace takens::cli {

Series Input::read(const CommonOptions& common, std::optional<std::string>* embedding,
                   const std::optional<std::string>& target) const {
  std::vector<std::string> inputs{file};
  Embedding given;
  if (embedding != nullptr && *embedding) {
    inputs.push_back(**embedding);
    *embedding = embedding_text(**embedding);
    given = named_coordinates(*embedding);
  }
  check_output(common, inputs);
  return read_table(file, with_columns_of(options, given, target));
}

}  // namespace takens::cli
