#include "takens/analysis/scan.hpp"

#include <memory>

#include "batch.hpp"
#include "command.hpp"
#include "output.hpp"
#include "takens/io/scan_result.hpp"

namespace takens::cli {
namespace {

struct ScanArguments {
  Inputs inputs;
  ScanOptions scan;
};

void run_scan(const ScanArguments& arguments, const CommonOptions& common) {
  if (arguments.inputs.is_batch()) return run_batch(arguments.inputs, arguments.scan, common);
  present(common, scan(arguments.inputs.single().read(common, nullptr, arguments.scan.target),
                       arguments.scan));
}

Command scan_command() {
  const auto arguments = std::make_shared<ScanArguments>();
  return {.name = "scan",
          .summary = "Choose a dimension and delay by how well they forecast held-out data",
          .arguments = {arguments->inputs.argument()},
          .options = describe(arguments->scan),
          .read_options = describe(arguments->inputs.options),
          .batch_options = describe(arguments->inputs.batch),
          .run = [arguments](const CommonOptions& common) { run_scan(*arguments, common); }};
}

const bool scan_registered = register_command(scan_command);

}  // namespace
}  // namespace takens::cli
