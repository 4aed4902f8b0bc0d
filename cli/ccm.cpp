#include "takens/analysis/ccm.hpp"

#include <memory>

#include "batch.hpp"
#include "command.hpp"
#include "output.hpp"
#include "takens/io/ccm_result.hpp"
#include "takens/io/saved_embedding.hpp"

namespace takens::cli {
namespace {

void run_ccm(const Inputs& inputs, CcmOptions options, const CommonOptions& common) {
  if (inputs.is_batch()) return run_batch(inputs, options, common);
  // The embedding does not narrow what is read: the columns that it leaves out are the causes.
  if (options.embedding) {
    check_output(common, {*options.embedding});
    options.embedding = embedding_text(*options.embedding);
  }
  if (!options.curves && !wants_json(common)) options.curves = "none";
  present(common, ccm(inputs.single().read(common), options));
}

Command ccm_command() {
  const auto inputs = std::make_shared<Inputs>();
  const auto options = std::make_shared<CcmOptions>();
  return {.name = "ccm",
          .summary = "Test which columns drive which, by convergent cross mapping",
          .arguments = {inputs->argument()},
          .options = describe(*options),
          .read_options = describe(inputs->options),
          .batch_options = describe(inputs->batch),
          .run = [inputs, options](const CommonOptions& common) {
            run_ccm(*inputs, *options, common);
          }};
}

const bool ccm_registered = register_command(ccm_command);

}  // namespace
}  // namespace takens::cli
