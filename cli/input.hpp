#pragma once

#include <optional>
#include <string>
#include <vector>

#include "command.hpp"
#include "takens/series/read_options.hpp"
#include "takens/series/series.hpp"

namespace takens::cli {

/// The file that a subcommand analyses.
struct Input {
  std::string file;
  ReadOptions options;

  Option argument() { return {"FILE", &file, "A text table or .npy file; - is standard input"}; }

  /// Checks `-o` first. `embedding`, if it names a saved result, is replaced by that result's
  /// embedding. Its columns and `target` are read too, also where `--columns` leaves them out.
  Series read(const CommonOptions& common, std::optional<std::string>* embedding = nullptr,
              const std::optional<std::string>& target = {}) const;
};

}  // namespace takens::cli
