#pragma once

#include <stdexcept>
#include <string_view>

namespace takens {

/// A mistake in the caller's data or options. The message is one line: the cause, then the remedy.
/// It names options in backticks, as in `max_lag`, which the program shows as --max-lag.
class InputError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// Unwinds a computation that was asked to stop. Searches catch it and return their best so far.
class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted") {}
};

/// Each throws an InputError that names the option, its value and the rule. NaN never passes.
void require_at_least(std::string_view option, double value, double lowest);
void require_above(std::string_view option, double value, double bound);
void require_between(std::string_view option, double value, double lowest, double highest);

}  // namespace takens
