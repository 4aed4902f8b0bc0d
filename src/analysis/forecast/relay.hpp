#pragma once

#include <cstddef>
#include <vector>

namespace takens {

/// The runner for each step that makes the sum of `losses[runner][step]` least, if every change of
/// runner adds `change_cost` and there are at most `most_changes`. There is at least one runner and
/// one step, and no loss is NaN.
std::vector<std::size_t> best_relay(const std::vector<std::vector<double>>& losses,
                                    double change_cost, int most_changes);

}  // namespace takens
