"""The figures of a causality test."""

from textwrap import fill

import numpy as np
from matplotlib.figure import Figure

from takens._record import Record
from takens.commands.ccm import CcmResult
from takens.plots.cross_map import SKILL, draw_convergence, draw_sweep
from takens.plots.style import CHOSEN, MUTED, new_figure, plain

_MOST_LABELS = 25
_TITLE_LETTERS = 90


def plot(result: CcmResult, kind: str | None = None) -> Figure:
    """Draws the curves of a pair, and the matrix of more columns."""
    with_curves = [link for link in result.links if "convergence" in link]
    if kind is None:
        kind = "links" if with_curves and len(result.links) <= 2 else "matrix"
    if kind == "matrix":
        return _matrix(result)
    if kind != "links":
        raise ValueError(f"there is no plot {kind!r}; choose links or matrix")
    if not with_curves:
        raise ValueError("this result holds no curves; give `curves='all'` to get them")
    return _links(with_curves)


def _links(links: list[Record]) -> Figure:
    figure = new_figure(2.2 * len(links) + 0.45)
    rows = figure.subplots(len(links), 2, sharey=True, squeeze=False)
    for link, (convergence, sweep) in zip(links, rows, strict=True):
        draw_convergence(convergence, link.convergence)
        draw_sweep(sweep, link.sweep, link.lag, in_halves=True)
        narrow = link.narrow_sweep
        sweep.plot(narrow.lags, narrow.rho, "--", color=MUTED, zorder=1, label="smallest window")
        title = fill(f"{link.verdict} (p\N{NBSP}=\N{NBSP}{link.p_value:.2g})", _TITLE_LETTERS)
        convergence.set_title(plain(title), loc="left").set_in_layout(False)
        # Keeps as many lines free as the title has, which may span both panels.
        sweep.set_title(" " + "\n " * title.count("\n"))
    handles = [handle for axes in rows[0] for handle in axes.get_legend_handles_labels()[0]]
    figure.legend(handles=handles, loc="outside lower center", ncols=3)
    return figure


def _matrix(result: CcmResult) -> Figure:
    tested = {link.cause for link in result.links}
    causes = {
        name: row for row, name in enumerate(filter(tested.__contains__, result.data.columns))
    }
    names = dict.fromkeys(link.effect for link in result.links)
    effects = {name: column for column, name in enumerate(names)}
    skill = np.full((len(causes), len(effects)), np.nan)
    for link in result.links:
        skill[causes[link.cause], effects[link.effect]] = link.rho

    figure = new_figure(4.6, 5.2)
    axes = figure.add_subplot(xlabel="effect", ylabel="cause", facecolor="0.85")
    image = axes.imshow(skill, cmap="Blues", vmin=0, vmax=1, aspect="auto", interpolation="none")
    figure.colorbar(image, label=f"{SKILL} on the test half")
    size = min(8.0, 180 / max(skill.shape))
    for causal, label, face in ((True, "drives", CHOSEN), (None, "undetermined", "white")):
        marked = [link for link in result.links if link.causal is causal]
        places = [effects[link.effect] for link in marked], [causes[link.cause] for link in marked]
        axes.plot(*places, "o", color=CHOSEN, mfc=face, ms=size, mew=size / 8, label=label)
    for axis, labels in ((axes.xaxis, list(effects)), (axes.yaxis, list(causes))):
        every = -(-len(labels) // _MOST_LABELS)
        axis.set_ticks(range(0, len(labels), every), [plain(name) for name in labels[::every]])
    axes.tick_params("x", labelrotation=90 if len(effects) > 4 else 0)
    legend = figure.legend(loc="outside lower center", ncols=2)
    for marker in legend.get_lines():
        marker.set(markersize=6, markeredgewidth=1)
    return figure
