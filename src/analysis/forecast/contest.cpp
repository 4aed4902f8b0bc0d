#include "analysis/forecast/contest.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/forecast/relay.hpp"
#include "takens/core/error.hpp"
#include "takens/core/execution.hpp"
#include "takens/prediction/smap.hpp"
#include "takens/series/embedding_option.hpp"
#include "takens/series/splits.hpp"

namespace takens {
namespace {

constexpr int most_tuned_neighbors = 400;
/// Embeddings are compared with this many neighbours per coefficient of a plane.
constexpr int screening_neighbors = 5;
constexpr double damping_ridge = 1e-3;
/// Further changes follow the luck of the validation period.
constexpr int most_model_changes = 3;

using Models = std::vector<ForecastModel>;

struct Trial {
  Losses losses;
  std::vector<double> step_losses;
};

/// Among models that are as good as each other the faster wins: past a few dozen neighbours, each
/// doubling of the work has to lower the error by 1 %.
double price_of(const ForecastModel& model) {
  constexpr double free_neighbors = 50;
  const double neighbors = static_cast<double>(model.views.size()) * model.neighbors;
  return 0.01 * std::log2(std::max(1.0, neighbors / free_neighbors));
}

/// Also fills in the scores of `candidate`.
Trial run_trial(const Backtest& validation, ForecastCandidate& candidate) {
  const Paths forecasts = validation.run(candidate.model);
  const StepScores scores = validation.scores(forecasts);
  Trial trial{validation.losses(forecasts, ErrorMeasure::mean_absolute)};
  const double loss = trial.losses.mean();
  for (const double error : scores.mae) {
    trial.step_losses.push_back(std::isinf(loss) ? loss
                                : std::isnan(error)
                                    ? 0
                                    : validation.log_error(error) + price_of(candidate.model));
  }
  candidate.error = std::exp(loss);
  candidate.rho = scores.rho[0];
  return trial;
}

/// Settles one thing at a time: the embedding, the neighbourhood, whether to average views, and
/// which model takes which steps.
class Contest {
 public:
  Contest(const Backtest& validation, const EmbeddingSource& source, const ForecastOptions& options,
          int steps)
      : validation_(validation), source_(source), options_(options) {
    if (options.embedding) {
      embeddings_ = {given_embedding(*options.embedding, validation.prepared())};
      for (auto& [name, lag] : embeddings_[0]) {
        name = validation.prepared().columns()[validation.prepared().index_of(name)].name;
      }
    } else if (options.model != "linear") {
      searches_ = source.searched(steps);
      embeddings_ = source.uniform();
      for (const auto& search : searches_) embeddings_.push_back(search[0]);
    }
    lags_ = options.embedding ? embeddings_ : source.linear();
    // A direct forecast needs many examples that reach as far as its last step.
    const auto segments = segments_within(validation.prepared().segments(), validation.library());
    may_go_direct_ = 2 * steps <= std::ranges::max(segments, {}, &RowRange::size).size();
  }

  ModelChoice decide() {
    const ForecastModel winner = options_.model == "auto"        ? overall()
                                 : options_.model == "multiview" ? multiview(best_local())
                                                                 : named();
    if (std::isinf(trial(winner).losses.mean())) {
      throw InputError(
          "too few complete vectors are left to learn from; lower `steps` or `max_lag`, give a "
          "shorter `embedding`, or use a longer recording");
    }
    return {winner, candidates_};
  }

 private:
  /// The autoregression stands unless another is clearly better: the best of many is flattered.
  ForecastModel overall() {
    ForecastModel winner = best_of({on(lags_, Estimator::linear, options_.direct)[0]});
    const ForecastModel line =
        best_of({linear(options_.direct), linear(options_.direct || may_go_direct_)});
    ForecastModel local = best_local();
    if (!searches_.empty()) local = best_of({local, multiview(local)});
    local = best_of({local, relay()});
    for (const ForecastModel& challenger : {line, local}) {
      if (validation_.clearly_lower(trial(challenger).losses, trial(winner).losses)) {
        winner = challenger;
      }
    }
    return winner;
  }

  /// Gives each range of steps to the candidate that is best there. An iterated model often leads
  /// at first; once it has lost track it swings as widely as the data, while others settle.
  ForecastModel relay() const {
    std::vector<std::vector<double>> losses;
    losses.reserve(trials_.size());
    for (const Trial& tried : trials_) losses.push_back(tried.step_losses);
    // A change must gain about twice the sampling error of one step's loss.
    const double change_cost = 2 / std::sqrt(validation_.independent_forecasts());
    const std::vector<std::size_t> runners = best_relay(losses, change_cost, most_model_changes);
    ForecastModel model = candidates_[runners[0]].model;
    for (std::size_t step = 1; step < runners.size(); ++step) {
      if (runners[step] == runners[step - 1]) continue;
      model.later.emplace_back(candidates_[runners[step]].model).first_step =
          static_cast<int>(step) + 1;
    }
    return model;
  }

  ForecastModel named() {
    const Estimator estimator = estimator_named(options_.model);
    if (estimator == Estimator::linear) return linear(options_.direct);
    if (estimator == Estimator::local_linear) return best_plane();
    if (estimator == Estimator::smap) return swept();
    Models models = on(embeddings_, estimator, options_.direct);
    for (ForecastModel& model : models) {
      model.neighbors =
          options_.neighbors.value_or(estimator == Estimator::nearest ? 1 : coefficients(model));
    }
    return best_of(models);
  }

  ForecastModel linear(bool direct) { return best_of(on(lags_, Estimator::linear, direct)); }

  ForecastModel best_local() {
    const bool direct = options_.direct || may_go_direct_;
    const ForecastModel plane = best_plane();
    const ForecastModel mean = tuned(screened(Estimator::simplex, direct));
    Models finalists{plane, mean, plane, mean};
    finalists[2].direct = direct;
    finalists[3].direct = options_.direct;
    return best_of(finalists);
  }

  /// Neighbours that lie close to a curve leave the slopes across it to noise. A ridge damps those.
  ForecastModel best_plane() {
    const ForecastModel plain = tuned(screened(Estimator::local_linear, options_.direct));
    ForecastModel damped = plain;
    damped.ridge = damping_ridge;
    return best_of({plain, damped}) == plain ? plain : tuned(damped);
  }

  ForecastModel multiview(const ForecastModel& single) {
    Models models(searches_.size(), single);
    for (std::size_t search = 0; search < searches_.size(); ++search) {
      models[search].views = searches_[search];
    }
    return best_of(models);
  }

  /// The embedding is chosen with local planes, which cost far less than the S-map.
  ForecastModel swept() {
    ForecastModel model = on(embeddings_, Estimator::smap, options_.direct)[0];
    if (embeddings_.size() > 1) model.views = screened(Estimator::local_linear, model.direct).views;
    Models models;
    for (const double theta :
         options_.theta ? std::vector{*options_.theta} : SmapOptions().thetas) {
      models.emplace_back(model).theta = theta;
    }
    return best_of(models);
  }

  ForecastModel screened(Estimator estimator, bool direct) {
    Models models = on(embeddings_, estimator, direct);
    for (ForecastModel& model : models) {
      model.neighbors = options_.neighbors.value_or(
          std::min(screening_neighbors * coefficients(model), validation_.library().size() / 2));
    }
    return best_of(models);
  }

  /// Halves the neighbourhood while that helps, and otherwise doubles it while that helps.
  ForecastModel tuned(ForecastModel best) {
    if (options_.neighbors) return best;
    const int fewest = best.estimator == Estimator::local_linear ? coefficients(best) + 1 : 2;
    const int most = std::min(most_tuned_neighbors, validation_.library().size() / 2);
    for (const double factor : {0.5, 2.0}) {
      for (ForecastModel next = best; next == best; best = best_of({best, next})) {
        next.neighbors =
            std::max(fewest, std::min<int>(most, std::lround(factor * best.neighbors)));
        if (next == best) break;
      }
    }
    return best;
  }

  static int coefficients(const ForecastModel& model) {
    return static_cast<int>(model.views[0].size()) + 1;
  }

  Models on(const std::vector<Embedding>& embeddings, Estimator estimator, bool direct) const {
    Models models;
    for (const Embedding& embedding : embeddings) {
      models.push_back({.target = source_.target(),
                        .estimator = estimator,
                        .views = {embedding},
                        .direct = direct,
                        .theiler = source_.theiler()});
    }
    return models;
  }

  /// The first among equals.
  ForecastModel best_of(const Models& models) {
    try_all(models);
    return std::ranges::min(models, {}, [&](const ForecastModel& model) {
      return trial(model).losses.mean() + price_of(model);
    });
  }

  /// Of a model that has been tried.
  const Trial& trial(const ForecastModel& model) const {
    return trials_[std::ranges::find(candidates_, model, &ForecastCandidate::model) -
                   candidates_.begin()];
  }

  void try_all(const Models& models) {
    const int tried = static_cast<int>(candidates_.size());
    for (const ForecastModel& model : models) {
      if (std::ranges::count(candidates_, model, &ForecastCandidate::model) == 0) {
        candidates_.push_back({model});
      }
    }
    trials_.resize(candidates_.size());
    parallel_for(static_cast<int>(candidates_.size()) - tried, [&](int index) {
      trials_[tried + index] = run_trial(validation_, candidates_[tried + index]);
    });
  }

  const Backtest& validation_;
  const EmbeddingSource& source_;
  const ForecastOptions& options_;
  bool may_go_direct_;
  std::vector<Embedding> embeddings_;
  std::vector<Embedding> lags_;
  std::vector<std::vector<Embedding>> searches_;
  std::vector<ForecastCandidate> candidates_;
  std::vector<Trial> trials_;  ///< One per candidate.
};

}  // namespace

ModelChoice choose_model(const Backtest& validation, const EmbeddingSource& source,
                         const ForecastOptions& options, int steps) {
  return Contest(validation, source, options, steps).decide();
}

}  // namespace takens
