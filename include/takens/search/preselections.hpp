#pragma once

#include <optional>
#include <string>
#include <vector>

#include "takens/search/preselection.hpp"

namespace takens {

/// The peaks of the continuity statistic: delays at which a column is least a function of the
/// coordinates so far.
class Continuity final : public Preselection {
 public:
  std::string name() const override { return "continuity"; }
  Proposal propose(Expansion& parent, int column) const override;
};

/// Every delay in the range.
class EveryDelay final : public Preselection {
 public:
  std::string name() const override { return "range"; }
  Proposal propose(Expansion& parent, int column) const override;
};

/// Up to `count` delays from 0 to `largest`, evenly spaced.
std::vector<int> even_delays(int largest, int count);

class EvenDelays final : public Preselection {
 public:
  EvenDelays(int largest, int count) : delays_(even_delays(largest, count)) {}

  std::string name() const override { return "even"; }
  Proposal propose(Expansion& /*parent*/, int /*column*/) const override { return {delays_}; }

 private:
  std::vector<int> delays_;
};

/// The minima of the mutual information between the first coordinate and the candidate.
class MutualInformation final : public Preselection {
 public:
  std::string name() const override { return "mi"; }
  Proposal propose(Expansion& parent, int column) const override;
};

/// The maxima of the information that a candidate adds, given the coordinates so far, about the
/// first column `horizon` steps ahead. For a forward objective, time is mirrored.
class ConditionalInformation final : public Preselection {
 public:
  /// By default, the lag at which that column's autocorrelation falls to 1/2.
  explicit ConditionalInformation(std::optional<int> horizon = {});

  std::string name() const override { return "cmi"; }
  Proposal propose(Expansion& parent, int column) const override;

 private:
  std::optional<int> horizon_;
};

}  // namespace takens
