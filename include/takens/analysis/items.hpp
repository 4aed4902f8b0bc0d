#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "takens/analysis/ccm.hpp"
#include "takens/analysis/embed.hpp"
#include "takens/analysis/rqa.hpp"
#include "takens/analysis/scan.hpp"

namespace takens {

/// What a batch does to each of its items.
using Analysis = std::variant<EmbedOptions, ScanOptions, CcmOptions, RqaOptions>;

std::string_view command_of(const Analysis& analysis);
/// With its default options.
Analysis analysis_named(std::string_view command);
std::vector<Option> describe(Analysis& analysis);

/// The options of `analysis` that hold an embedding.
std::vector<std::string*> embeddings_in(Analysis& analysis);

/// `describe` explains each member.
struct BatchOptions {
  bool each_column = false;
  std::optional<int> window;
  std::optional<int> step;
  std::optional<std::string> checkpoint;
};

std::vector<Option> describe(BatchOptions& options);

/// The part of a series that gets one answer.
struct Item {
  /// Empty for all columns together.
  std::optional<std::string> column;
  RowRange rows;
  /// The same rows in the thinned series, if they are a window.
  std::optional<RowRange> window;
};

/// Work that needs nothing else, and so can run anywhere.
struct Task {
  Series series;
  Analysis analysis;
};

/// How a batch divides a series into items, and an item into tasks.
class Division {
 public:
  /// Throws InputError for options that do not go together.
  Division(Analysis analysis, BatchOptions options);

  const Analysis& analysis() const { return analysis_; }

  /// `options`, changed to read the columns that the analysis names.
  ReadOptions reading(ReadOptions options) const;
  /// By column, and then by window.
  std::vector<Item> items(const Series& series) const;
  /// How many tasks each item has: one, or for `ccm` one for each block of effects.
  int parts(const Series& series) const;
  Task task(const Series& series, const Item& item, int part) const;

 private:
  std::vector<Item> windows(const Series& series) const;
  std::vector<std::vector<std::string>> effect_blocks(const Series& series) const;

  Analysis analysis_;
  BatchOptions options_;
  bool by_column_ = false;
};

/// Puts the tested links of an item's tasks together, and judges them: the result of `ccm`.
CcmResult join_blocks(std::vector<CcmResult> blocks, const CcmOptions& options);

}  // namespace takens
