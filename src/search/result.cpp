#include "takens/search/result.hpp"

#include <algorithm>
#include <array>

namespace takens {
namespace {

struct StopWords {
  StopReason reason;
  std::string_view name;
  std::string_view sentence;
};

constexpr auto stop_words = std::to_array<StopWords>({
    {StopReason::no_improvement, "no_improvement", "no further coordinate lowers the loss"},
    {StopReason::threshold_reached, "threshold_reached", "the loss reached the threshold"},
    {StopReason::max_dimension, "max_dimension", "the largest dimension allowed was reached"},
    {StopReason::tree_explored, "tree_explored",
     "the whole tree was explored, so this is its optimum"},
    {StopReason::trials_done, "trials_done", "all trials were run"},
    {StopReason::work_budget, "work_budget", "the work budget was spent; this is the best so far"},
    {StopReason::time_limit, "time_limit", "the time limit was reached; this is the best so far"},
    {StopReason::interrupted, "interrupted", "interrupted; this is the best so far"},
    {StopReason::settled, "settled", "the statistic settled at this dimension"},
    {StopReason::delay_not_found, "delay_not_found", "no delay was found within the lag range"},
    {StopReason::dimension_not_found, "dimension_not_found",
     "the statistic did not settle at any dimension"},
    {StopReason::given, "given", "the embedding was given, and only scored"},
});

const StopWords& words_for(StopReason reason) {
  return *std::ranges::find(stop_words, reason, &StopWords::reason);
}

}  // namespace

std::string_view to_string(StopReason reason) { return words_for(reason).name; }

std::string_view explain(StopReason reason) { return words_for(reason).sentence; }

}  // namespace takens
