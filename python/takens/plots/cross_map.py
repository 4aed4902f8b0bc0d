"""The figure of one cross map, whose panels also show each link of a causality test."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullFormatter, ScalarFormatter

from takens._record import Record
from takens.commands.ccm import CrossMapResult
from takens.plots.style import CHOSEN, DATA, MUTED, PAGE_WIDTH, new_figure, plain

SKILL = "cross-map skill \N{GREEK SMALL LETTER RHO}"


def plot(result: CrossMapResult) -> Figure:
    count = sum(curve is not None for curve in (result.convergence, result.prefix, result.sweep))
    if count == 0:
        raise ValueError("this result holds no curves; leave out `curves` to get them")
    figure = new_figure(2.5, PAGE_WIDTH * (count + 1) / 4)
    coordinates = ", ".join(f"{each.column}:{each.lag}" for each in result.embedding)
    figure.suptitle(plain(f"{result.settings.target} estimated from {coordinates}"), wrap=True)
    panels = iter(figure.subplots(1, count, sharey=True, squeeze=False)[0])
    if result.convergence:
        draw_convergence(next(panels), result.convergence)
    if result.prefix:
        axes = next(panels)
        axes.plot(result.prefix.sizes, result.prefix.rho, color=DATA)
        axes.set_xlabel("first rows used")
    if result.sweep:
        draw_sweep(next(panels), result.sweep, result.lag)
    figure.axes[0].set_ylabel(SKILL)
    return figure


def draw_convergence(axes: Axes, curve: Record) -> None:
    spread = curve.mean - curve.deviation, curve.mean + curve.deviation
    axes.fill_between(curve.sizes, *spread, color=DATA, alpha=0.2, linewidth=0)
    axes.plot(curve.sizes, curve.mean, "o-", color=DATA, label="data, mean ± s.d.")
    if "null_low" in curve:
        band = curve.null_low, curve.null_high
        label = "surrogates, 5 to 95 %"
        axes.fill_between(curve.sizes, *band, color=MUTED, alpha=0.4, linewidth=0, label=label)
    axes.set(xscale="log", xlabel="size of the random library", ylabel=SKILL)
    axes.xaxis.set(major_formatter=ScalarFormatter(), minor_formatter=NullFormatter())


def draw_sweep(axes: Axes, sweep: Record, lag: int, in_halves: bool = False) -> None:
    """`in_halves` is for a sweep whose negative lags have an embedding of their own."""
    axes.axvline(0, color=MUTED, linewidth=0.6)
    if in_halves:
        earlier = sweep.lags < 0
        for half, face, side in (earlier, DATA, "before 0"), (~earlier, "white", "from 0 on"):
            label = f"embedding for lags {side}"
            points = sweep.lags[half], sweep.rho[half]
            axes.plot(*points, "s-", ms=3, mew=0.7, mfc=face, color=DATA, label=label)
    else:
        axes.plot(sweep.lags, sweep.rho, ".-", color=DATA)
    chosen = sweep.lags == lag
    axes.plot(sweep.lags[chosen], sweep.rho[chosen], "o", color=CHOSEN, label="lag used")
    axes.set_xlabel("lag in rows (negative: cause first)")
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
