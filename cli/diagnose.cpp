#include "takens/analysis/diagnose.hpp"

#include <memory>

#include "command.hpp"
#include "input.hpp"
#include "output.hpp"
#include "takens/io/diagnose_result.hpp"

namespace takens::cli {
namespace {

Command diagnose_command() {
  const auto input = std::make_shared<Input>();
  const auto options = std::make_shared<DiagnoseOptions>();
  return {.name = "diagnose",
          .summary = "Test for nonlinearity and chaos",
          .arguments = {input->argument()},
          .options = describe(*options),
          .read_options = describe(input->options),
          .run = [input, options](const CommonOptions& common) {
            const Series series = input->read(common, &options->embedding);
            present(common, diagnose(series, *options));
          }};
}

const bool diagnose_registered = register_command(diagnose_command);

}  // namespace
}  // namespace takens::cli
