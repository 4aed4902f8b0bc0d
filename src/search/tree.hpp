#pragma once

#include <deque>
#include <exception>
#include <map>
#include <optional>
#include <vector>

#include "takens/search/objective.hpp"
#include "takens/search/preselection.hpp"
#include "takens/search/result.hpp"

namespace takens {

/// Thrown instead of an expansion that the work budget does not cover.
class BudgetSpent : public std::exception {};

/// The cached tree of embeddings that every strategy walks. Where the objective does not depend on
/// the path, one set of coordinates is one node, with several parents.
class Tree {
 public:
  struct Node {
    Path path;
    double loss;
    Node* parent = nullptr;  ///< The first that it improved on.
    /// The lowest loss that a finished trial found at or below it.
    double value = loss;
    bool expanded = false;
    /// Whether every path below it is known to have been followed.
    bool explored = false;
    /// The candidates that lower the loss, best first.
    std::vector<Node*> children;
    std::vector<Curve> curves;
  };

  /// Scores the roots.
  Tree(const SearchSpace& space, const Preselection& preselection, const Objective& objective);

  /// How many columns may be coordinates.
  int columns() const { return static_cast<int>(columns_.size()); }
  const std::vector<Node*>& roots() const { return roots_; }
  /// Expands the node on the first call.
  const std::vector<Node*>& children(Node& node);
  /// The lowest loss scored so far. Of equals, the one whose parent's is lowest, if the loss
  /// depends on the path, and then the one with the fewest coordinates.
  const Node& best() const { return *best_; }
  /// Why a path ends at this leaf.
  StopReason end_of(const Node& leaf) const;

  /// The difference from `loss` that counts as 1 when children are drawn: five times the least
  /// gain, where the objective asks for one. Losses such as a correlation near 1 differ so little
  /// that a walk would otherwise be blind.
  double loss_unit(double loss) const;

  /// What makes two nodes the same embedding.
  static Path coordinate_set(Path path);

  SearchResult result(StopReason reason) const;

 private:
  std::vector<Term> propose(Expansion& expansion, std::vector<Curve>& curves) const;
  std::vector<Node*> score(Expansion& expansion, const Node& parent,
                           const std::vector<Term>& candidates);
  bool is_too_small(const Node& node) const {
    return std::ssize(node.path) < objective_.least_dimension();
  }
  bool is_better(const Node* first, const Node* second) const;
  void accept(Node& node);
  void charge(const Expansion& expansion, int candidates);

  std::vector<ScoredEmbedding> runners_up() const;
  std::vector<TreeNode> outline() const;
  const std::string& name_of(Term term) const { return space_.signals()[term.column].name; }

  const SearchSpace& space_;
  const Preselection& preselection_;
  const Objective& objective_;
  SearchOptions options_;

  std::vector<int> columns_;
  std::deque<Node> nodes_;
  std::map<Path, Node*> scored_;
  std::vector<Node*> roots_;
  std::vector<const Node*> accepted_;
  const Node* best_ = nullptr;
  int expansions_ = 0;
  int candidates_ = 0;
  double work_ = 0;
};

}  // namespace takens
