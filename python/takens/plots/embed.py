"""The figure of an embedding: its attractor, its search tree, and the statistics behind it."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure, SubFigure
from matplotlib.ticker import MaxNLocator

from takens._record import Record
from takens.commands.embed import EmbedResult
from takens.plots import curves
from takens.plots.style import CHOSEN, DATA, MUTED, PAGE_WIDTH, new_figure, plain

PANELS = ("attractor", "tree", "curves")
TOP_HEIGHT = 2.9  # inches
MOST_COORDINATES_IN_TITLE = 8
LETTERS_ACROSS_TREE = 30

LOSS_LABELS = {
    "uzal": r"sum of $\Delta L$",
    "fnn": "share of false neighbours",
    "prediction": "forecast error",
    "kl": "KL divergence",
    "window": "spread across the window",
}


def plot(result: EmbedResult, panels: str | Sequence[str] = PANELS) -> Figure:
    """Draws those of `panels` that the result has."""
    wanted = [panels] if isinstance(panels, str) else list(panels)
    if not set(wanted) <= set(PANELS):
        raise ValueError(f"`panels` is {panels!r}; choose among {', '.join(PANELS)}")
    top = []
    if "attractor" in wanted and result.vectors:
        top.append(_draw_attractor)
    if "tree" in wanted and result.tree:
        top.append(_draw_tree)
    elif "tree" in wanted and result.cycles and not result.curves:
        top.append(_draw_path)
    below = curves.panels_of(result) if "curves" in wanted else []
    window = result.window if "curves" in wanted else None
    if not top and not below and not window:
        raise ValueError(f"this result has no {' or '.join(wanted)} to draw")

    heights = [TOP_HEIGHT] * bool(top) + [curves.height(below)] * bool(below)
    heights += [curves.ROW_HEIGHT] * bool(window)
    is_narrow = len(top) <= 1 and len(below) <= 1
    figure = new_figure(sum(heights), PAGE_WIDTH / 2 if is_narrow else PAGE_WIDTH)
    figure.suptitle(_title(result), fontsize=10, wrap=True)
    rows = figure.subfigures(len(heights), height_ratios=heights, squeeze=False)[:, 0]
    if top:
        for draw, place in zip(top, rows[0].subfigures(1, len(top), squeeze=False)[0], strict=True):
            draw(place, result)
    if below:
        curves.draw(rows[-1], below)
    if window:
        _draw_window(rows[-1], window)
    return figure


def _title(result: EmbedResult) -> str:
    count = len(result.embedding)
    if count == 0:
        return f"No embedding ({result.settings.method}: {result.stop_reason.replace('_', ' ')})"
    listed = ", ".join(map(_name, result.embedding))
    shown = listed if count <= MOST_COORDINATES_IN_TITLE else f"of {count} coordinates"
    return f"Embedding {shown} ({result.settings.method})"


def _name(coordinate: Record) -> str:
    lag = f"\N{MINUS SIGN}{coordinate.lag}" if coordinate.lag else ""
    return f"{plain(coordinate.column)}(t{lag})"


def _draw_attractor(place: SubFigure, result: EmbedResult) -> None:
    order = np.argsort([coordinate.lag for coordinate in result.embedding[:3]], kind="stable")
    points = np.asarray(result.attractor)[order]
    labels = [_name(result.embedding[axis]) for axis in order]
    title = "Attractor" if len(result.embedding) <= 3 else "Attractor, first three coordinates"
    place.suptitle(title if len(points) > 1 else "The only coordinate", fontsize=9)
    if len(points) == 1:
        axes = place.add_subplot(xlabel="time", xticks=[], ylabel=labels[0])
    else:
        axes = place.add_subplot(projection="3d" if len(points) == 3 else None)
        axes.set(**dict(zip(("xlabel", "ylabel", "zlabel"), labels, strict=False)))
    # Lines between the points of a map, or of a coarsely sampled flow, would hide its shape.
    steps = np.abs(np.diff(points))
    is_smooth = (steps < 0.5 * np.nanstd(points, axis=1, keepdims=True)).mean() > 0.6
    axes.plot(*points, "-" if is_smooth else ".", color=DATA, lw=0.35, ms=1.6, mew=0, alpha=0.85)
    if len(points) == 3:
        _tidy_box(axes)


def _tidy_box(axes: Axes) -> None:
    for name in "xyz":
        axis = getattr(axes, f"{name}axis")
        axis.set_major_locator(MaxNLocator(4))
        axis.set_pane_color("none")
    axes.grid(False)
    # The layout engine does not see the labels of a 3-D box.
    axes.set_box_aspect(None, zoom=0.88)  # type: ignore[call-arg]
    # Numbers are centred on a point beside their axis, so long ones need more room.
    for name, number_pad, label_pad in ("x", 0.3, 0.75), ("y", 0.7, 1.75), ("z", 1.3, 2):
        axis = getattr(axes, f"{name}axis")
        numbers = axis.get_major_formatter().format_ticks(axis.get_majorticklocs())
        letters = max(map(len, numbers))
        axis.set_tick_params(pad=number_pad * letters - 3)
        axis.labelpad = label_pad * letters - 4


def _draw_window(place: SubFigure, window: Record) -> None:
    place.suptitle(f"Window: lags up to {window.width}", fontsize=9)
    axes = place.add_subplot(xlabel="largest lag (rows)", ylabel="spread of neighbours")
    axes.plot(window.widths, window.spreads, ".-", color=DATA)
    axes.axvline(window.width, color=CHOSEN)


def _draw_path(place: SubFigure, result: EmbedResult) -> None:
    place.suptitle("Loss after each coordinate", fontsize=9)
    _mark_path(place.add_subplot(), result)


def _draw_tree(place: SubFigure, result: EmbedResult) -> None:
    place.suptitle("Search tree", fontsize=9)
    axes = place.add_subplot()
    points: list[tuple[int, float]] = []
    edges = []
    for node in result.tree:
        parent = None if node.parent is None else points[node.parent]
        points.append((parent[0] + 1 if parent else 1, node.loss))
        if parent:
            edges.append((parent, points[-1]))
    axes.add_collection(LineCollection(edges, colors=MUTED, linewidths=0.4, alpha=0.6))
    if not all(node.best for node in result.tree):
        axes.plot(*zip(*points, strict=True), ".", color=MUTED, ms=3, label="other nodes")
    _mark_path(axes, result)
    if len(axes.lines) > 1:
        axes.legend(loc="upper right")


def _mark_path(axes: Axes, result: EmbedResult) -> None:
    losses = [math.nan if cycle.loss is None else cycle.loss for cycle in result.cycles]
    dimensions = range(1, len(losses) + 1)
    has_one_column = len({cycle.column for cycle in result.cycles}) == 1
    labels = [
        str(cycle.delay) if has_one_column else f"{plain(cycle.column)}, {cycle.delay}"
        for cycle in result.cycles
    ]
    is_crowded = len(labels) * max(map(len, labels)) > LETTERS_ACROSS_TREE
    legend = "best path: delay" if has_one_column else "best path: column, delay"
    axes.plot(dimensions, losses, "o-", color=CHOSEN, label=legend)
    for dimension, loss, label in zip(dimensions, losses, labels, strict=True):
        axes.annotate(
            label,
            (dimension, loss),
            xytext=(-1, -4),
            textcoords="offset points",
            ha="right",
            va="top",
            rotation=90 if is_crowded else 0,
            color=CHOSEN,
        )
    objective = result.settings.get("objective", "fnn" if result.window is None else "window")
    axes.set(xlabel="coordinates", ylabel=LOSS_LABELS.get(objective, f"loss ({plain(objective)})"))
    axes.margins(0.18, 0.22 if is_crowded else 0.12)
    deepest = round(axes.dataLim.x1) if np.isfinite(losses).any() else len(losses)
    axes.set_xticks(range(1, deepest + 1, 1 + deepest // 11))
