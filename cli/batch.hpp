#pragma once

#include <string>
#include <vector>

#include "command.hpp"
#include "input.hpp"
#include "takens/analysis/items.hpp"

namespace takens::cli {

/// The files of a subcommand that can take many, and how they are divided.
struct Inputs {
  std::vector<std::string> files;
  ReadOptions options;
  BatchOptions batch;

  Option argument() { return {"FILE", &files, "Text tables or .npy files; - is standard input"}; }

  bool is_batch() const;
  Input single() const { return {files.front(), options}; }
};

/// Presents one table for all items, and then throws InputError if any of them failed.
void run_batch(const Inputs& inputs, Analysis analysis, const CommonOptions& common);

}  // namespace takens::cli
