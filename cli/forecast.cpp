#include "takens/analysis/forecast.hpp"

#include <memory>

#include "command.hpp"
#include "input.hpp"
#include "output.hpp"
#include "takens/io/forecast_result.hpp"

namespace takens::cli {
namespace {

struct ForecastArguments {
  Input input;
  ForecastOptions forecast;
};

void run_forecast(ForecastArguments arguments, const CommonOptions& common) {
  ForecastOptions& options = arguments.forecast;
  const Series series = arguments.input.read(common, &options.embedding, options.target);
  present(common, forecast(series, options));
}

Command forecast_command() {
  const auto arguments = std::make_shared<ForecastArguments>();
  return {.name = "forecast",
          .summary = "Forecast past the end of the data, with intervals and a backtest",
          .arguments = {arguments->input.argument()},
          .options = describe(arguments->forecast),
          .read_options = describe(arguments->input.options),
          .run = [arguments](const CommonOptions& common) { run_forecast(*arguments, common); }};
}

const bool forecast_registered = register_command(forecast_command);

}  // namespace
}  // namespace takens::cli
