"""The look that all figures share. `Result.plot` draws inside `paper_style`."""

from contextlib import AbstractContextManager
from typing import Any

import matplotlib
from matplotlib import pyplot
from matplotlib.figure import Figure

# Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
COLORS = ("#0072B2", "#009E73", "#E69F00", "#CC79A7", "#56B4E9", "#000000")
DATA = COLORS[0]
CHOSEN = "#D55E00"
MUTED = "#999999"

PAGE_WIDTH = 7.0  # inches, across both columns of a journal page

_SETTINGS: dict[Any, Any] = {
    "axes.prop_cycle": f"cycler(color={list(COLORS)})",
    "axes.linewidth": 0.6,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 9,
    "font.size": 8,
    "legend.frameon": False,
    "lines.linewidth": 1.1,
    "lines.markersize": 4,
    "pdf.fonttype": 42,
    "savefig.dpi": 300,
    "text.usetex": False,
    "xtick.major.width": 0.6,
    "ytick.major.width": 0.6,
}


def paper_style() -> AbstractContextManager[None]:
    return matplotlib.rc_context(_SETTINGS)


def new_figure(height: float, width: float = PAGE_WIDTH) -> Figure:
    """An empty figure that lays itself out. Sizes are in inches."""
    return pyplot.figure(figsize=(width, height), layout="constrained")


def plain(text: str) -> str:
    """Users' text, which matplotlib would otherwise read as a formula between dollar signs."""
    return text.replace("$", r"\$")
