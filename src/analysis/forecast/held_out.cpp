#include "analysis/forecast/held_out.hpp"

#include <algorithm>
#include <utility>

#include "takens/core/execution.hpp"

namespace takens {
namespace {

/// Origins times steps.
constexpr int testing_forecasts = 15'000;

}  // namespace

Replay HeldOut::replay(const ForecastModel& model, int steps, std::optional<Row> holes_of) const {
  const auto [training, validation, last] = periods;
  const RowRange before_last{training.begin, last.begin};
  const BacktestSize size = backtest_size(steps, testing_forecasts, before_last, options);
  // The model has been chosen, so forecasts from the validation period may now run past its end.
  const Backtest earlier(series, options.preparation, model.target, training, validation,
                         {steps, std::min(size.origins, PastErrors::remembered), size.seed},
                         last.end);
  Backtest test(series, options.preparation, model.target, before_last, last, size);
  Paths forecasts;
  PastErrors errors(options.coverage);
  parallel_for(2, [&](int period) {
    if (period == 0) {
      errors.add(earlier, earlier.run(model, holes_of));
    } else {
      forecasts = test.run(model, holes_of);
    }
  });
  const double coverage = errors.add(test, forecasts);
  return {std::move(test), std::move(forecasts), std::move(errors), coverage};
}

}  // namespace takens
