"""The figure of a scan: the grid, skill over the horizon, and the test period."""

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.colors import FuncNorm
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullFormatter, StrMethodFormatter

from takens._record import Record
from takens.commands.scan import ScanResult
from takens.plots.style import CHOSEN, DATA, MUTED, new_figure, plain

RHO = "\N{GREEK SMALL LETTER RHO}"
# Closer to 1 than this, correlations share a colour.
HIGHEST_RHO = 1 - 1e-7


def plot(result: ScanResult) -> Figure:
    figure = new_figure(4.2)
    panels = figure.subplot_mosaic([["grid", "sweep"], ["grid", "test"]], width_ratios=[2, 1])
    _draw_grid(figure, panels["grid"], result)
    _draw_sweep(panels["sweep"], result)
    _draw_test(panels["test"], result)
    return figure


def _draw_grid(figure: Figure, axes: Axes, result: ScanResult) -> None:
    dimensions, delays = result.settings.max_dimension, result.settings.max_delay
    rho = np.array([cell.rho for cell in result.grid], dtype=float).reshape(dimensions, delays)
    rho = rho.clip(-HIGHEST_RHO, HIGHEST_RHO)
    # Fisher's z spreads out the scores near 1, among which the choice is made.
    ends = np.arctanh([np.nanmin(rho), np.nanmax(rho)]) + np.array([-1e-3, 1e-3])
    image = axes.imshow(
        rho,
        origin="lower",
        aspect="auto",
        extent=(0.5, delays + 0.5, 0.5, dimensions + 0.5),
        cmap=colormaps["Blues"].with_extremes(bad=MUTED),
        norm=FuncNorm((np.arctanh, np.tanh), *np.tanh(ends)),
    )
    ticks = np.tanh(np.linspace(ends[0], ends[1], 7)[1:-1])
    decimals = 1 - int(np.floor(np.log10(np.diff(ticks).min())))
    figure.colorbar(image, ax=axes, ticks=ticks, format=f"%.{decimals}f", aspect=35)

    def mark(cells: list[Record], marker: str, size: float, label: str, face: str) -> None:
        places = [cell.delay for cell in cells], [cell.dimension for cell in cells]
        axes.plot(*places, marker, ms=size, mfc=face, mec="black", mew=0.5, label=label)

    mark(result.plateau, "o", min(4, 120 / max(dimensions, delays)), "plateau", "white")
    mark([result.simplest], "s", 8, "simplest", "white")
    mark([result.best], "*", 12, "best", CHOSEN)
    if np.isnan(rho).any():
        axes.plot([], [], "s", ms=8, color=MUTED, label="infeasible")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
    title = f"Search {RHO} of {plain(result.data.columns[0])} at horizon {result.settings.horizon}"
    axes.set(title=title, xlabel="delay (rows)", ylabel="dimension")
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.11), ncols=4, handletextpad=0.2)


def _draw_sweep(axes: Axes, result: ScanResult) -> None:
    horizons, rho, baseline = np.array(
        [[point.horizon, point.rho, point.baseline] for point in result.sweep], dtype=float
    ).T
    axes.axvline(result.settings.horizon, ymin=0.2, color=CHOSEN, linewidth=0.7)
    axes.plot(horizons, rho, ".-", color=DATA, label="best cell")
    axes.plot(horizons, baseline, color=MUTED, label="no change")
    axes.set(title="Decay of skill", xlabel="horizon (rows)", ylabel=f"search {RHO}", xscale="log")
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
    axes.xaxis.set_minor_formatter(NullFormatter())
    # The curves can pass anywhere, so the legend gets a strip of its own below them.
    low, high = axes.get_ylim()
    axes.set_ylim(low - 0.25 * (high - low), high)
    axes.legend(loc="lower center", ncols=2, handlelength=1, columnspacing=0.8, borderaxespad=0)


def _draw_test(axes: Axes, result: ScanResult) -> None:
    test = result.test
    if test.rho is None:
        axes.set_axis_off()
        axes.text(0.5, 0.5, "No test score", ha="center")
        return
    axes.plot(test.observed, test.predicted, ".", color=DATA, ms=2, alpha=0.6)
    axes.axline((test.observed[0],) * 2, slope=1, color=MUTED, linewidth=0.7)
    axes.set(title=f"Test period: {RHO} = {test.rho:.4f}", xlabel="observed", ylabel="forecast")
