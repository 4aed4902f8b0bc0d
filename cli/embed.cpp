#include "takens/analysis/embed.hpp"

#include <memory>

#include "batch.hpp"
#include "command.hpp"
#include "output.hpp"
#include "takens/core/error.hpp"
#include "takens/io/embed_result.hpp"
#include "takens/series/delay_vectors.hpp"

namespace takens::cli {
namespace {

struct EmbedArguments {
  Inputs inputs;
  EmbedOptions embed;
  std::optional<std::string> vectors;
};

void run_embed(EmbedArguments arguments, const CommonOptions& common) {
  if (arguments.inputs.is_batch()) {
    if (arguments.vectors) throw InputError("`vectors` holds one embedding; use it on one series");
    return run_batch(arguments.inputs, arguments.embed, common);
  }
  const Input input = arguments.inputs.single();
  if (arguments.vectors) {
    check_extra_output(*arguments.vectors, common,
                       {input.file, arguments.embed.embedding.value_or("")});
  }
  const Series series = input.read(common, &arguments.embed.embedding, arguments.embed.target);
  const EmbedResult result = embed(series, arguments.embed);
  present(common, result);
  if (arguments.vectors && !result.search.embedding.empty()) {
    const Preparation preparation(series, arguments.embed.preparation, result.searched_rows);
    write_csv(*arguments.vectors, delay_vectors(preparation.series(), result.search.embedding));
  }
}

Command embed_command() {
  const auto arguments = std::make_shared<EmbedArguments>();
  arguments->inputs.options.keep_every_signal = true;
  std::vector<Option> options = describe(arguments->embed);
  options.push_back({"vectors", &arguments->vectors, "Write the delay vectors to this CSV file"});
  return {.name = "embed",
          .summary = "Find delay coordinates that unfold the dynamics",
          .arguments = {arguments->inputs.argument()},
          .options = options,
          .read_options = describe(arguments->inputs.options),
          .batch_options = describe(arguments->inputs.batch),
          .run = [arguments](const CommonOptions& common) { run_embed(*arguments, common); }};
}

const bool embed_registered = register_command(embed_command);

}  // namespace
}  // namespace takens::cli
