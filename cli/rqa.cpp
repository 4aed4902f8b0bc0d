#include "takens/analysis/rqa.hpp"

#include <memory>

#include "batch.hpp"
#include "command.hpp"
#include "output.hpp"
#include "takens/io/rqa_result.hpp"
#include "takens/io/saved_embedding.hpp"

namespace takens::cli {
namespace {

struct RqaArguments {
  Inputs inputs;
  RqaOptions rqa;
};

void run_rqa(RqaArguments arguments, const CommonOptions& common) {
  if (arguments.inputs.is_batch()) return run_batch(arguments.inputs, arguments.rqa, common);
  Input input = arguments.inputs.single();
  RecurrenceOptions& plot = arguments.rqa.plot;
  for (std::optional<std::string>* partner : {&plot.cross, &plot.joint}) {
    if (!*partner) continue;
    check_output(common, {**partner});
    const Embedding embedding = read_embedding(**partner);
    *partner = to_string(embedding);
    input.options = with_columns_of(input.options, embedding, {});
  }
  const Series series = input.read(common, &plot.embedding);
  present(common, rqa(series, arguments.rqa));
}

Command rqa_command() {
  const auto arguments = std::make_shared<RqaArguments>();
  std::vector<Option> batch_options = describe(arguments->inputs.batch);
  // rqa has windows of its own.
  std::erase_if(batch_options, [](const Option& option) {
    return option.name == "window" || option.name == "step";
  });
  return {.name = "rqa",
          .summary = "Measure how the states recur",
          .arguments = {arguments->inputs.argument()},
          .options = describe(arguments->rqa),
          .read_options = describe(arguments->inputs.options),
          .batch_options = batch_options,
          .run = [arguments](const CommonOptions& common) { run_rqa(*arguments, common); }};
}

const bool rqa_registered = register_command(rqa_command);

}  // namespace
}  // namespace takens::cli
