"""How long each embedding forecasts the Hénon map, clean and noisy (the paper's Figs. 5 and 8)."""

from itertools import product

import pandas as pd
import takens
from forecasting import METHODS, by_step, draw_errors, forecast_options, running_error
from matplotlib.figure import Figure
from methods import columns_for
from study import new_parser, parse, run_items, run_program, save

STEPS = 31
TOLERATED_ERROR = 0.1
FNN_THRESHOLD_BY_NOISE = {0.0: 0.01, 0.03: 0.05}


def measure(run, noise, method, arguments):
    start = arguments.starts[run] if arguments.starts else None
    series = takens.generate(
        "henon", length=arguments.length + STEPS, initial=start, noise=noise, seed=run
    )
    past = {name: series[name][:-STEPS] for name in columns_for(method, ["x", "y"])}
    future = series["x"][-STEPS:]
    changes = {"MCDTS-C-FNN": {"threshold": FNN_THRESHOLD_BY_NOISE[noise]}}
    options = forecast_options(past, method, changes, arguments)
    if options is None:
        return []

    result = takens.forecast(past, target="x", steps=STEPS, threads=1, **options)
    errors = running_error(result.forecast, future, future.std(ddof=1))
    failed = errors > TOLERATED_ERROR
    lasted = failed.argmax() + 1 if failed.any() else STEPS
    row = {"noise": noise, "method": method, "run": run + 1, "embedding": str(result.embedding)}
    return [row | {"steps": lasted} | by_step(errors)]


def summarize(rows):
    groups = rows.groupby(["noise", "method"], sort=False)
    times = groups["steps"].agg(runs="count", steps="mean", standard_error="sem")
    return times.join(groups[list(rows.filter(like="e("))].mean())


def draw(table):
    figure = Figure((11, 5), layout="constrained")
    for axes, noise in zip(figure.subplots(1, 2), table.index.unique("noise"), strict=False):
        draw_errors(axes, table.loc[noise], METHODS)
        axes.axhline(TOLERATED_ERROR, color="0.6", linewidth=0.8)
        axes.set(yscale="log", title=f"Hénon map, {noise:.0%} noise")
    figure.legend(*axes.get_legend_handles_labels(), loc="outside right center", frameon=False)
    return figure


def read_starts(path):
    """As text first, since a chaotic orbit depends on the last bit that a parser rounds."""
    table = pd.read_csv(path, usecols=["x0", "y0"], dtype=str)
    return [[float(x), float(y)] for x, y in zip(table["x0"], table["y0"], strict=True)]


def main():
    parser = new_parser(__doc__, METHODS)
    parser.add_argument("--starts", metavar="CSV", help="columns x0 and y0 (default: random)")
    arguments = parse(
        parser, runs=(6, 100), trials=(3, 80), trials_several=(3, 100), length=(10_000, 10_000)
    )
    if arguments.starts:
        arguments.starts = read_starts(arguments.starts)
        if len(arguments.starts) < arguments.runs:
            parser.error(f"there are only {len(arguments.starts)} starts; lower --runs")
    items = product(range(arguments.runs), FNN_THRESHOLD_BY_NOISE, arguments.methods)
    rows = run_items(measure, items, arguments)
    table = summarize(rows).sort_index(level="noise", sort_remaining=False)
    shown = ["runs", "steps", "standard_error", "e(1)", "e(5)", "e(10)"]
    save("henon", rows, table[shown], draw(table), arguments)


if __name__ == "__main__":
    run_program(main)
