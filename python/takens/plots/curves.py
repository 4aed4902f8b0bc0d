"""The statistics that chose an embedding's delays and dimension, one panel for each choice."""

import math
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure
from matplotlib.ticker import MaxNLocator

from takens._record import Record
from takens.commands.embed import EmbedResult
from takens.plots.style import CHOSEN, COLORS, MUTED, plain

ROW_HEIGHT = 1.9  # inches

LABELS = {
    "continuity": r"continuity $\langle\varepsilon^*\rangle$",
    "mi": "mutual information (bits)",
    "cmi": "conditional information",
    "fnn": "false neighbours",
    "beta": r"mean log derivative $\beta$",
    "parting": "parting neighbours",
    "E1": "Cao's statistics",
}


class Panel(NamedTuple):
    title: str
    curves: list[Record]
    chosen: tuple[str, int] | None
    """A column, and a delay or dimension."""


def panels_of(result: EmbedResult) -> list[Panel]:
    panels = []
    for over in "delay", "dimension":
        if curves := [curve for curve in result.curves if curve.over == over]:
            marks = curves[0].marks
            chosen = (curves[0].column, marks[0]) if len(marks) else None
            title = f"{over.capitalize()} {chosen[1]}" if chosen else f"No {over} found"
            panels.append(Panel(title, curves, chosen))
    for number, cycle in enumerate(result.cycles, 1):
        after = result.cycles[number : number + 1]
        chosen = (after[0].column, after[0].delay) if after else None
        outcome = f"{plain(chosen[0])}, delay {chosen[1]}" if chosen else "nothing added"
        if cycle.curves:
            panels.append(Panel(f"Cycle {number}: {outcome}", cycle.curves, chosen))
    return panels


def _per_row(panels: list[Panel]) -> int:
    return 2 if len(panels) == 4 else min(len(panels), 3)


def height(panels: list[Panel]) -> float:
    return 0.4 + ROW_HEIGHT * math.ceil(len(panels) / _per_row(panels)) if panels else 0


def draw(place: SubFigure, panels: list[Panel]) -> None:
    per_row = _per_row(panels)
    for number, panel in enumerate(panels, 1):
        _draw_panel(place.add_subplot(math.ceil(len(panels) / per_row), per_row, number), panel)
    entries = {line.get_label(): line for axes in place.axes for line in axes.lines}
    labels = [str(label) for label in entries if not str(label).startswith("_")]
    labels.sort(key=lambda label: (label == "chosen", label == "candidate"))
    if labels:
        handles = [entries[label] for label in labels]
        place.legend(handles, labels, loc="outside lower center", ncols=len(labels))


def _draw_panel(axes: Axes, panel: Panel) -> None:
    first = panel.curves[0]
    too_many = len(panel.curves) > len(COLORS)
    for index, curve in enumerate(panel.curves):
        values = np.asarray(curve["values"], float)
        is_chosen = panel.chosen is not None and (curve.column, curve.name) == (
            panel.chosen[0],
            first.name,
        )
        by_dimension = curve.over == "dimension"
        # The space keeps a name that starts with an underscore in the legend.
        label = f" {plain(curve.name if by_dimension else curve.column)}"
        axes.plot(
            curve.first + np.arange(len(values)),
            values,
            ".-" if by_dimension else "-",
            color=(COLORS[0] if is_chosen else MUTED) if too_many else COLORS[index],
            linewidth=0.5 if too_many and not is_chosen else None,
            zorder=2 + is_chosen / 10,
            label=label if len(panel.curves) > 1 and not too_many else "_",
        )
        chosen = [panel.chosen[1]] if panel.chosen and is_chosen else []
        others = [mark for mark in curve.marks if mark not in chosen]
        if is_chosen or not too_many:
            _mark(axes, curve, others, label="candidate", color="black", mfc="white", ms=3, mew=0.6)
        _mark(axes, curve, chosen, label="chosen", color=CHOSEN, ms=6)
    axes.set(title=panel.title, ylabel=LABELS.get(first.name, plain(first.name)))
    axes.set_xlabel("delay (rows)" if first.over == "delay" else first.over)
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))


def _mark(axes: Axes, curve: Record, marks: list[int], **style: object) -> None:
    values = curve["values"]
    marks = [mark for mark in marks if mark - curve.first < len(values)]
    if marks:
        (line,) = axes.plot(marks, [values[mark - curve.first] for mark in marks], "o", zorder=3)
        line.update(style)
