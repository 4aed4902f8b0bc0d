#include "analysis/search_parts.hpp"

#include <array>

#include "takens/core/choice.hpp"
#include "takens/core/error.hpp"
#include "takens/search/objectives.hpp"
#include "takens/search/preselections.hpp"
#include "takens/search/skill_objective.hpp"
#include "takens/search/spread_objective.hpp"

namespace takens {
namespace {

template <class Part>
struct Maker {
  std::string_view name;
  std::unique_ptr<Part> (*make)(const EmbedOptions&, Settings&);
};

std::unique_ptr<Objective> make_uzal(const EmbedOptions& options, Settings& used) {
  UzalOptions uzal;
  take(used, "neighbors", options.neighbors, uzal.neighbors);
  take(used, "horizon_step", options.horizon_step, uzal.horizon_step);
  return std::make_unique<UzalCost>(uzal);
}

std::unique_ptr<Objective> make_fnn(const EmbedOptions& options, Settings& used) {
  FalseNeighborOptions fnn;
  take(used, "ratio", options.ratio, fnn.ratio);
  return std::make_unique<FalseNeighbors>(fnn);
}

template <class Scored>
std::unique_ptr<Objective> make_prediction(const EmbedOptions& options, Settings& used) {
  struct Model {
    std::string_view name;
    bool linear;
  };
  constexpr std::array models{Model{"nearest", false}, Model{"local-linear", true}};
  std::string model = "nearest";
  take(used, "model", options.model, model);
  PredictionOptions prediction{.linear = choose("model", model, models).linear};
  take(used, "target", options.target, prediction.target);
  take(used, "horizon", options.horizon, prediction.horizon);
  take(used, "neighbors", options.neighbors, prediction.neighbors);
  return std::make_unique<Scored>(prediction);
}

std::unique_ptr<Objective> make_ccm(const EmbedOptions& options, Settings& used) {
  if (!options.target)
    throw InputError("ccm estimates one column from the others; name it with `target`");
  CrossMapOptions cross_map;
  take(used, "target", options.target, cross_map.target);
  take(used, "horizon", options.horizon, cross_map.horizon);
  take(used, "neighbors", options.neighbors, cross_map.neighbors);
  return std::make_unique<CrossMapSkill>(cross_map);
}

std::unique_ptr<Objective> make_skill(const EmbedOptions& options, Settings& used) {
  SkillOptions skill;
  take(used, "target", options.target, skill.target);
  take(used, "horizon", options.horizon, skill.horizon);
  take(used, "neighbors", options.neighbors, skill.neighbors);
  take(used, "gap", options.gap, skill.gap);
  return std::make_unique<HeldOutSkill>(skill);
}

std::unique_ptr<Objective> make_spread(const EmbedOptions& options, Settings& used) {
  std::optional<int> horizon;
  take(used, "horizon", options.horizon, horizon);
  return std::make_unique<Spread>(horizon);
}

std::unique_ptr<Preselection> make_cmi(const EmbedOptions& options, Settings& used) {
  std::optional<int> horizon;
  // A cross map's horizon may be 0 or negative, and is not a time to look ahead.
  if (options.objective != "ccm") take(used, "horizon", options.horizon, horizon);
  return std::make_unique<ConditionalInformation>(horizon);
}

template <class Plain>
std::unique_ptr<Preselection> make_plain(const EmbedOptions& /*options*/, Settings& /*used*/) {
  return std::make_unique<Plain>();
}

constexpr auto objective_makers = std::to_array<Maker<Objective>>({
    {"uzal", make_uzal},
    {"fnn", make_fnn},
    {"prediction", make_prediction<PredictionError>},
    {"kl", make_prediction<PredictionDivergence>},
    {"ccm", make_ccm},
    {"skill", make_skill},
    {"spread", make_spread},
});

constexpr auto preselection_makers = std::to_array<Maker<Preselection>>({
    {"continuity", make_plain<Continuity>},
    {"range", make_plain<EveryDelay>},
    {"mi", make_plain<MutualInformation>},
    {"cmi", make_cmi},
});

}  // namespace

std::unique_ptr<Objective> make_objective(const EmbedOptions& options, Settings& used) {
  return choose("objective", options.objective.value_or("uzal"), objective_makers)
      .make(options, used);
}

std::unique_ptr<Preselection> make_preselection(const EmbedOptions& options, Settings& used) {
  return choose("preselect", options.preselect.value_or("continuity"), preselection_makers)
      .make(options, used);
}

}  // namespace takens
