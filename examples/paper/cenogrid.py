"""Forecasts of the CENOGRID carbon isotopes (the paper's Fig. 6, with its alignment corrected)."""

import numpy as np
import pandas as pd
import takens
from forecasting import METHODS, by_step, draw_errors, forecast_options, running_error
from matplotlib.figure import Figure
from methods import columns_for
from study import new_parser, parse, run_items, run_program, save

TARGET = "d13c"
COLUMNS = [TARGET, "d18o"]
STEPS = 10
BASELINES = {
    "persistence": lambda past: np.full(STEPS, past[-1]),
    "mean so far": lambda past: np.full(STEPS, past.mean()),
}
CHANGES = {"MCDTS-C-FNN": {"threshold": 0.01}, "MCDTS-C-MSE-KL": {"max_lag": 200}}


def measure(method, arguments):
    record = arguments.record[columns_for(method, COLUMNS)]
    target = record[TARGET].to_numpy()
    training = len(record) - arguments.origins - STEPS
    ends = range(training + 1, len(record) - STEPS + 1)
    row = {"method": method}
    if method in BASELINES:
        forecasts = [BASELINES[method](target[:end]) for end in ends]
    else:
        options = forecast_options(record[:training], method, CHANGES, arguments)
        if options is None:
            return []
        fitted = takens.ForecastRegressor(target=TARGET, steps=STEPS, threads=1, **options)
        chosen = fitted.fit(record[:training]).result_
        row |= {"model": chosen.model.name, "embedding": str(chosen.embedding)}
        forecasts = [fitted.forecast(record[:end]) for end in ends]

    # The authors' scale: as many rows as were trained on, but the youngest.
    deviation = target[-training:].std(ddof=1)
    return [
        row | {"origin": end} | by_step(running_error(path, target[end : end + STEPS], deviation))
        for end, path in zip(ends, forecasts, strict=True)
    ]


def draw(table):
    figure = Figure((8.5, 5.5), layout="constrained")
    axes = figure.subplots()
    draw_errors(axes, table, [*METHODS, *BASELINES])
    axes.set_title("CENOGRID δ¹³C")
    figure.legend(loc="outside right center", frameon=False)
    return figure


def main():
    parser = new_parser(__doc__, [*METHODS, *BASELINES])
    parser.add_argument("record", help="a CSV with the columns d13c and d18o, oldest row first")
    arguments = parse(parser, origins=(100, 100), trials=(1, 80), trials_several=(1, 100))
    series = takens.read_table(arguments.record, columns=COLUMNS, by_row=True)
    if len(series) < 2 * (arguments.origins + STEPS):
        parser.error(f"the record has only {len(series)} rows; lower --origins")
    arguments.record = pd.DataFrame({name: series[name] for name in COLUMNS})
    rows = run_items(measure, zip(arguments.methods), arguments)
    table = rows.groupby("method", sort=False)[list(rows.filter(like="e("))].mean()
    save("cenogrid", rows, table, draw(table), arguments)


if __name__ == "__main__":
    run_program(main)
