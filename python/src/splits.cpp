#include "takens/series/splits.hpp"

#include "module.hpp"

namespace takens::python {
namespace {

std::vector<Row> fold_bounds(Fold fold) {
  return {fold.train.begin, fold.train.end, fold.test.begin, fold.test.end};
}

void bind_folds(nb::module_& core, const char* name, decltype(rolling_folds)* make) {
  core.def(name, [make](Row rows, int train, int test, int gap, std::optional<int> stride) {
    std::vector<std::vector<Row>> bounds;
    for (const Fold fold : make(rows, {train, test, gap, stride})) {
      bounds.push_back(fold_bounds(fold));
    }
    return bounds;
  });
}

void bind_splits(nb::module_& core) {
  core.def("temporal_fold", [](Row rows, double train_share, int gap) {
    return fold_bounds(temporal_fold(rows, train_share, gap));
  });
  bind_folds(core, "rolling_folds", rolling_folds);
  bind_folds(core, "expanding_folds", expanding_folds);
}

const bool splits_bound = register_bindings(bind_splits);

}  // namespace
}  // namespace takens::python
