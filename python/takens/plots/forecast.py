"""The figure of a forecast: its path, its backtest and, for the S-map, θ and the coefficients."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from takens._record import Record
from takens.commands.forecast import ForecastResult
from takens.plots.style import CHOSEN, COLORS, DATA, MUTED, new_figure, plain


def plot(result: ForecastResult) -> Figure:
    rows = 2 if result.smap else 1
    figure = new_figure(2.6 * rows)
    panels = figure.subplots(rows, 2, squeeze=False, width_ratios=[2, 1])
    _draw_path(panels[0, 0], result)
    _draw_backtest(panels[0, 1], result.skill)
    if result.smap:
        _draw_coefficients(figure, panels[1, 0], result, result.smap)
        _draw_sweep(panels[1, 1], result.smap.sweep, result.model.theta)
    return figure


def _on_time_axis(axes: Axes, result: ForecastResult, times: Any) -> Any:
    """Labels the horizontal axis, and returns `times` as positions on it."""
    axes.set_xlabel(plain(result.data.time.name) if result.data.time else "row")
    if not isinstance(times[0], str):
        axes.xaxis.set_inverted(bool(result.times[0] < result.history.times[-1]))
        return times
    locator = AutoDateLocator()  # type: ignore[no-untyped-call]
    axes.xaxis.set_major_locator(locator)
    axes.xaxis.set_major_formatter(ConciseDateFormatter(locator))  # type: ignore[no-untyped-call]
    return np.array([time.removesuffix("Z") for time in times], dtype="datetime64[us]")


def _draw_path(axes: Axes, result: ForecastResult) -> None:
    future = _on_time_axis(axes, result, result.times)
    axes.plot(_on_time_axis(axes, result, result.history.times), result.history["values"], c=DATA)
    interval = f"{100 * result.settings.coverage:g} % interval"
    if len(future) > 1:
        axes.fill_between(future, result.lower, result.upper, color=CHOSEN, alpha=0.2, lw=0)
    else:
        axes.vlines(future, result.lower, result.upper, color=CHOSEN, alpha=0.3, lw=3)
    axes.plot(future, result.forecast, ".-" if len(future) <= 50 else "-", color=CHOSEN)
    axes.set(title=f"Forecast, with its {interval}", ylabel=plain(result.target))


def _draw_backtest(axes: Axes, skill: Record) -> None:
    steps = np.arange(1, len(skill.rmse) + 1)
    marker = "." if len(steps) <= 50 else ""
    axes.plot(steps, skill.rmse, marker=marker, color=CHOSEN, lw=2, label="this model")
    for name, color in (("autoregression", DATA), ("persistence", MUTED)):
        axes.plot(steps, skill[name].rmse, marker=marker, color=color, ms=2, lw=0.8, label=name)
    # The top third is left free for the legend.
    top = 1.5 * axes.get_ylim()[1]
    axes.set(title="Backtest", xlabel="step", ylabel="RMS error", ylim=(0, top))
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, min_n_ticks=1))
    axes.legend(loc="upper left")


def _draw_coefficients(figure: Figure, axes: Axes, result: ForecastResult, smap: Record) -> None:
    times = _on_time_axis(axes, result, smap.times)
    lines = axes.plot(times, smap.coefficients[:, 1:], lw=0.6)
    axes.set(title="S-map coefficients in the test period", ylabel="slope")
    for line in lines[len(COLORS) :]:
        line.set_linestyle("--")
    names = [plain(f"{each.column}:{each.lag}") for each in result.embedding]
    figure.legend(lines, names, ncols=4, loc="outside lower left")


def _draw_sweep(axes: Axes, sweep: list[Record], chosen: float) -> None:
    axes.plot([each.theta for each in sweep], [each.error for each in sweep], ".-", color=DATA)
    axes.axvline(chosen, color=CHOSEN, lw=0.8)
    axes.set(title="θ sweep", xlabel="θ", ylabel="validation MAE")
