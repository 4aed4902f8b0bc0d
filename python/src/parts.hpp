#pragma once

#include "module.hpp"
#include "takens/search/objective.hpp"
#include "takens/search/preselection.hpp"

namespace takens::python {

// Parts of the search that call an adapter from takens/_parts.py. Make and destroy them with the
// GIL; their methods take it themselves.

class PythonObjective final : public Objective {
 public:
  explicit PythonObjective(nb::object adapter);

  std::string name() const override { return name_; }
  Direction direction() const override { return direction_; }
  bool depends_on_path() const override { return depends_on_path_; }
  std::optional<double> default_threshold() const override { return threshold_; }
  bool allows(const SearchSpace& space, int column) const override;
  double root_loss(Expansion& root) const override;
  std::vector<double> child_losses(Expansion& parent, double parent_loss,
                                   std::span<const Term> candidates) const override;

 private:
  nb::object adapter_;
  std::string name_;
  Direction direction_;
  bool depends_on_path_;
  std::optional<double> threshold_;
};

class PythonPreselection final : public Preselection {
 public:
  explicit PythonPreselection(nb::object adapter);

  std::string name() const override { return name_; }
  Proposal propose(Expansion& parent, int column) const override;

 private:
  nb::object adapter_;
  std::string name_;
};

}  // namespace takens::python
