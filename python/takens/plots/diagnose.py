"""The figure of a diagnosis: the test, and the curves behind the estimates."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from takens._record import Record
from takens.commands.diagnose import DiagnoseResult
from takens.plots.style import CHOSEN, COLORS, DATA, MUTED, new_figure, plain

RHO = "\N{GREEK SMALL LETTER RHO}"
THETA = "\N{GREEK SMALL LETTER THETA}"


def plot(result: DiagnoseResult) -> Figure:
    figure = new_figure(5)
    figure.suptitle(plain(result.verdict), fontsize=9, wrap=True)
    panels = figure.subplot_mosaic(
        [["test", "divergence", "sums"], ["smap", "divergence", "slopes"]],
        width_ratios=[1, 1.3, 1.1],
    )
    if result.nonlinear.p_value is not None:
        _draw_test(panels["test"], result.nonlinear)
    if len(result.nonlinear.smap.rho):
        _draw_smap(panels["smap"], result.nonlinear.smap)
    if len(result.lyapunov.steps):
        _draw_divergence(
            panels["divergence"], result.lyapunov, (result.data.time or {}).get("unit")
        )
    if any(curve.sums.any() for curve in result.correlation_dimension.curves):
        _draw_sums(panels["sums"], panels["slopes"], result.correlation_dimension)
    for name, axes in panels.items():
        if not axes.has_data():
            axes.set_axis_off()
            axes.text(0.5, 0.5, _EMPTY[name], ha="center", color=MUTED)
    return figure


_EMPTY = {
    "test": "No test",
    "smap": "No S-map sweep",
    "divergence": "No divergence curve",
    "sums": "No correlation sum",
    "slopes": "No local slopes",
}


def _draw_test(axes: Axes, test: Record) -> None:
    axes.hist(test.surrogate_skills, bins=12, color=MUTED, label="surrogates")
    axes.axvline(test.skill, ymax=0.75, color=CHOSEN, label="data")
    axes.set(title=f"Nonlinearity: p = {test.p_value:.3g}", ylabel="count")
    axes.set(xlabel=f"held-out {RHO} beyond linear", ylim=(0, 1.4 * axes.get_ylim()[1]))
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
    axes.legend(loc="upper center", handlelength=1.2)


def _draw_smap(axes: Axes, sweep: Record) -> None:
    axes.plot(sweep.thetas, sweep.rho, ".-", color=DATA)
    axes.set(title="S-map", xlabel=f"{THETA} (0 is linear)", ylabel=f"held-out {RHO}")


def _headline(name: str, estimate: Record) -> str:
    if estimate.value is None:
        return f"{name}: none"
    error = "" if estimate.uncertainty is None else f" ± {estimate.uncertainty:.1g}"
    return f"{name} {estimate.value:#.3g}{error}"


def _shade(axes: Axes, estimate: Record) -> None:
    axes.axvspan(*estimate.region, color=CHOSEN, alpha=0.1, linewidth=0)


def _draw_divergence(axes: Axes, exponent: Record, time_unit: str | None) -> None:
    axes.plot(exponent.steps, exponent.log_distance, ".-", ms=2, color=DATA, label="neighbours")
    axes.axhline(exponent.unrelated, color=MUTED, linewidth=0.7, label="unrelated states")
    if exponent.value is not None:
        _shade(axes, exponent)
        slope = exponent.value * (1 - exponent.hidden_by_noise)
        line = exponent.intercept + slope * exponent.region
        label = f"{exponent.value:#.3g} per row"
        if exponent.per_time is not None:
            label += f"\n{exponent.per_time:#.3g} per {plain(time_unit or 'unit of time')}"
        if exponent.hidden_by_noise >= 0.01:
            label += f"\nnoise hides {100 * exponent.hidden_by_noise:.0f} %"
        axes.plot(exponent.region, line, "--", color=CHOSEN, label=label)
    axes.set(title=_headline("Exponent", exponent), xlabel="rows ahead")
    axes.set_ylabel("mean ln distance" + (" across the flow" if exponent.across_flow else ""))
    axes.legend(loc="lower right", handlelength=1.2)


def _draw_sums(sums: Axes, slopes: Axes, dimension: Record) -> None:
    radii = dimension.radii
    for curve, color in zip(dimension.curves, COLORS, strict=False):
        held = curve.sums > 0
        sums.plot(radii[held], curve.sums[held], color=color, label=f"m = {curve.dimension}")
        slopes.plot(radii, np.asarray(curve.slopes, dtype=float), color=color)
    if dimension.value is not None:
        line = np.exp(dimension.intercept) * dimension.region**dimension.value
        sums.plot(dimension.region, line, "--", color=CHOSEN)
        slopes.plot(dimension.region, [dimension.value] * 2, "--", color=CHOSEN)
        _shade(sums, dimension)
        _shade(slopes, dimension)
    slopes.sharex(sums)
    sums.set(title=_headline("Dimension", dimension), ylabel="correlation sum")
    sums.set(xscale="log", yscale="log")
    sums.legend(loc="lower right", handlelength=1.2)
    slopes.set(xlabel="radius (standard deviations)", ylabel="local slope", ylim=(0, None))
