#pragma once

#include <map>
#include <string>
#include <vector>

#include "io/batch/outcome.hpp"

namespace takens {

/// Gathers the outcomes of items, in order, into one table.
class Tally {
 public:
  void add(const NamedCells& labels, const Outcome& outcome);

  /// Throws InputError where every item failed.
  BatchResult result() &&;

 private:
  /// Messages, of which many items may have the same.
  class Digest {
   public:
    void add(const std::string& message, const NamedCells& labels);
    /// `column` is where the rest can be read. A message of all `items` names none of them.
    std::vector<std::string> lines(std::string_view column, int items) const;

   private:
    std::vector<std::pair<std::string, std::string>> first_;  ///< A message, and its first item.
    std::map<std::string, int> counts_;
  };

  void add_row(const NamedCells& cells);

  BatchResult result_;
  Digest notes_;
  Digest errors_;
};

}  // namespace takens
