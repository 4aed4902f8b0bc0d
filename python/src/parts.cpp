#include "parts.hpp"

#include <nanobind/stl/pair.h>
#include <nanobind/stl/shared_ptr.h>

#include <algorithm>
#include <memory>
#include <mutex>

#include "tables.hpp"
#include "takens/core/error.hpp"

namespace takens::python {
namespace {

/// The exception class that carries Interrupted through the user's code.
nb::handle interrupted_type;

/// A node of the search, for the length of one call. Python may keep it longer, or share it among
/// threads, so each use takes a lock and checks that the node is still there.
class LentNode {
 public:
  /// Children are counted in `candidates`; no child stands for the node itself.
  using Child = std::optional<std::size_t>;

  LentNode(Expansion& node, Reach reach, std::span<const Term> candidates)
      : node_(&node), reach_(reach), candidates_(candidates) {}

  void take_back() {
    const nb::gil_scoped_release released;
    const std::scoped_lock lock(mutex_);
    node_ = nullptr;
  }

  nb::object signal(int column) {
    return to_array(use([&] { return node_->space().signals().at(column).values; }));
  }

  nb::object rows(Child child, int ahead) {
    return to_array(use([&] {
      const auto term = child ? std::optional(candidates_[*child]) : std::nullopt;
      return complete_rows(node_->axes(term), node_->space().segments(),
                           node_->margin(reach(ahead), term));
    }));
  }

  nb::object neighbors(int k, int ahead) {
    return arrays_of(use([&] { return node_->neighbors(checked(k), reach(ahead)); }), k);
  }

  /// Of the children begin .. end - 1, in one search.
  nb::list child_neighbors(std::size_t begin, std::size_t end, int k, int ahead) {
    std::vector<Neighbors> found = use([&] {
      const auto terms = candidates_.subspan(begin, end - begin);
      std::vector<Neighbors> each(terms.size(), {.k = checked(k)});
      node_->score_children(terms, k, reach(ahead), [&](Term term, const Neighbors& neighbors) {
        each[std::ranges::find(terms, term) - terms.begin()] = neighbors;
        return 0.0;
      });
      return each;
    });
    nb::list arrays;
    for (Neighbors& each : found) arrays.append(arrays_of(std::move(each), k));
    return arrays;
  }

 private:
  template <class Work>
  std::invoke_result_t<Work> use(Work work) {
    const nb::gil_scoped_release released;
    const std::scoped_lock lock(mutex_);
    if (node_ == nullptr) {
      throw InputError(
          "the search has left this node; use it only in the call that it was given to");
    }
    return work();
  }

  static int checked(int k) {
    require_between("k", k, 1, most_neighbors);
    return k;
  }

  Reach reach(int ahead) const {
    require_between("ahead", ahead, 0, node_->space().series().rows());
    return {.ahead = ahead, .delays = reach_.delays};
  }

  /// The search may know more than `k` neighbours.
  static nb::object arrays_of(Neighbors found, int k) {
    const std::size_t queries = found.size();
    const nb::object rows =
        to_array(std::move(found.rows), {queries, static_cast<std::size_t>(found.k)});
    return nb::make_tuple(to_array(std::move(found.queries)),
                          rows[nb::make_tuple(nb::ellipsis(), nb::slice(k))]);
  }

  std::mutex mutex_;
  Expansion* node_;
  Reach reach_;
  std::span<const Term> candidates_;
};

std::vector<std::pair<int, int>> pairs_of(std::span<const Term> terms) {
  std::vector<std::pair<int, int>> pairs;
  for (const auto [column, delay] : terms) pairs.emplace_back(column, delay);
  return pairs;
}

/// Returns `adapter.method(description of the node, extra...)`.
template <class Answer, class... Extra>
Answer ask(nb::handle adapter, const char* method, Expansion& node, Reach reach,
           std::span<const Term> candidates, Extra... extra) {
  const nb::gil_scoped_acquire gil;
  const auto lent = std::make_shared<LentNode>(node, reach, candidates);
  const std::unique_ptr<LentNode, void (*)(LentNode*)> loan(lent.get(),
                                                            [](LentNode* it) { it->take_back(); });
  const SearchSpace& space = node.space();
  nb::list columns;
  for (const Signal& signal : space.signals()) columns.append(signal.name);
  const nb::tuple description =
      nb::make_tuple(lent, columns, pairs_of(node.path()), pairs_of(candidates),
                     node.direction() == Direction::forward, space.max_lag(), space.theiler());
  try {
    return nb::cast<Answer>(adapter.attr(method)(description, extra...));
  } catch (const nb::python_error& error) {
    if (error.matches(interrupted_type)) throw Interrupted();
    throw;
  }
}

void bind_parts(nb::module_& core) {
  interrupted_type = nb::exception<Interrupted>(core, "Interrupted", PyExc_BaseException);
  nb::class_<LentNode>(core, "LentNode")
      .def("signal", &LentNode::signal)
      .def("rows", &LentNode::rows, nb::arg().none(), nb::arg())
      .def("neighbors", &LentNode::neighbors)
      .def("child_neighbors", &LentNode::child_neighbors);
}

const bool parts_bound = register_bindings(bind_parts);

}  // namespace

PythonObjective::PythonObjective(nb::object adapter)
    : adapter_(std::move(adapter)),
      name_(nb::cast<std::string>(adapter_.attr("name"))),
      direction_(nb::cast<bool>(adapter_.attr("forward")) ? Direction::forward
                                                          : Direction::backward),
      depends_on_path_(nb::cast<bool>(adapter_.attr("depends_on_path"))),
      threshold_(nb::cast<std::optional<double>>(adapter_.attr("threshold"))) {}

bool PythonObjective::allows(const SearchSpace& space, int column) const {
  const nb::gil_scoped_acquire gil;
  return nb::cast<bool>(adapter_.attr("allows")(space.signals()[column].name));
}

double PythonObjective::root_loss(Expansion& root) const {
  return ask<double>(adapter_, "root_loss", root, {}, {});
}

std::vector<double> PythonObjective::child_losses(Expansion& parent, double parent_loss,
                                                  std::span<const Term> candidates) const {
  return ask<std::vector<double>>(adapter_, "child_losses", parent, {}, candidates, parent_loss);
}

PythonPreselection::PythonPreselection(nb::object adapter)
    : adapter_(std::move(adapter)), name_(nb::cast<std::string>(adapter_.attr("name"))) {}

Proposal PythonPreselection::propose(Expansion& parent, int column) const {
  auto [delays, curve] = ask<std::pair<std::vector<int>, std::vector<double>>>(
      adapter_, "propose", parent, parent.every_delay(), {}, column);
  return {std::move(delays), std::move(curve)};
}

}  // namespace takens::python
