"""A recurrence plot, its line lengths, and the measures in windows."""

from collections.abc import Sequence
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import PowerNorm
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from takens._embedding import Embedding
from takens._times import Times
from takens.commands.rqa import RqaResult
from takens.plots.style import DATA, new_figure, plain

TITLES = {"auto": "Recurrence plot", "cross": "Cross recurrence plot", "joint": "Joint plot"}
NO_VECTOR = "#F3E3C3"


def plot(result: RqaResult, measures: Sequence[str] = ("RR", "DET", "L", "LAM")) -> Figure:
    """`measures` are those to draw against time, where the result has windows."""
    followed = measures if result.windows else ()
    heights = [4.2, 0.4 + 0.8 * len(followed)] if followed else [4.2]
    figure = new_figure(sum(heights))
    parts = figure.add_gridspec(len(heights), height_ratios=heights)
    top = parts[0].subgridspec(2, 2, width_ratios=[2.3, 1])
    _draw_picture(figure.add_subplot(top[:, 0]), result)
    _draw_lengths(figure.add_subplot(top[0, 1]), result, "diagonal", "DET")
    _draw_lengths(figure.add_subplot(top[1, 1]), result, "vertical", "LAM")
    if followed:
        panels = parts[1].subgridspec(len(followed), 1).subplots(sharex=True, squeeze=False)[:, 0]
        for axes, name in zip(panels, followed, strict=True):
            _draw_windows(axes, result, name)
        panels[0].set_title(f"In windows of {result.settings.window} rows")
        panels[-1].set_xlabel(plain(result._time_name))
    return figure


def _shown(result: RqaResult, name: str) -> str:
    value = result.measures[name]
    return f"{name} undefined" if value is None else f"{name} {value:.3g}"


def _draw_picture(axes: Axes, result: RqaResult) -> None:
    axes.set_title(f"{TITLES[result.kind]}, {_shown(result, 'RR')}")
    picture = result.picture
    if picture is None:
        axes.text(0.5, 0.5, "No picture: pixels was 0", ha="center")
        axes.set_axis_off()
        return
    cells = np.outer(picture.first_vectors, picture.second_vectors)
    density = np.ma.masked_where(cells == 0, picture.counts / np.maximum(cells, 1))
    image = axes.imshow(
        density.T,
        origin="lower",
        cmap=matplotlib.colormaps["Greys"].with_extremes(bad=NO_VECTOR),
        norm=PowerNorm(0.7, 0, density.max() or 1),
        interpolation="none",
    )
    if picture.step > 1:
        bar = axes.inset_axes((1.02, 0, 0.03, 1))
        axes.figure.colorbar(image, bar, label="Share of pairs that recur")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_ticks(*_ticks(picture.times))
    labels = [plain(result._time_name)] * 2
    if result.kind == "cross":
        states = (result.embedding, Embedding(result.partner or ()))
        labels = [f"{labels[0]}, {plain(_columns_of(state))}" for state in states]
    axes.set(xlabel=labels[0], ylabel=labels[1])
    axes.spines[:].set_visible(True)


def _columns_of(embedding: Embedding) -> str:
    return " ".join(dict.fromkeys(coordinate.column for coordinate in embedding))


def _ticks(times: Sequence[Any]) -> tuple[Any, list[str]]:
    """Round times where they are evenly spaced, and otherwise the times of a few pixels."""
    if not isinstance(times[0], str) and len(times) > 1:
        steps = np.diff(times)
        if np.allclose(steps, steps[0], atol=0):
            low, high = sorted([times[0], times[-1]])
            chosen = np.asarray(MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(low, high))
            chosen = chosen[(low <= chosen) & (chosen <= high)]
            return (chosen - times[0]) / steps[0], [f"{time:.10g}" for time in chosen]
    pixels = np.unique(len(times) * np.array([1, 3, 5, 7]) // 8)
    shown = [times[pixel] for pixel in pixels.tolist()]
    return pixels, [t.replace("T", "\n") if isinstance(t, str) else f"{t:.10g}" for t in shown]


def _draw_lengths(axes: Axes, result: RqaResult, kind: str, share: str) -> None:
    histogram = result.histograms[kind]
    axes.set(title=f"{kind.capitalize()} lines, {_shown(result, share)}")
    axes.set(xlabel="Length", ylabel="Lines")
    if len(histogram.lengths):
        axes.loglog(histogram.lengths, histogram.counts, ".", markersize=3)
        axes.set_xlim(0.8, max(12, 1.3 * histogram.lengths[-1]))


def _draw_windows(axes: Axes, result: RqaResult, name: str) -> None:
    windows = result.windows
    times = [window.time for window in windows]
    values = np.array([window.measures[name] for window in windows], dtype=float)
    along = Times.of("", times if isinstance(times[0], str) else np.array(times)).values
    marker = "." if len(windows) <= 200 else ""
    moves = np.diff([window.first_row for window in windows])
    new_segments = np.flatnonzero(moves != result.settings.step) + 1
    for part in np.split(np.arange(len(windows)), new_segments):
        axes.plot(along[part], values[part], marker=marker, color=DATA)
    axes.set_ylabel(name)
