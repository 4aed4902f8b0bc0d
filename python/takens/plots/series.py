"""The columns of a series against time."""

from matplotlib.figure import Figure

from takens._series import Series
from takens.plots.style import DATA, new_figure, plain

MOST_COLUMNS = 8


def plot(series: Series) -> Figure:
    shown = series.columns[:MOST_COLUMNS]
    figure = new_figure(0.6 + 1.1 * len(shown))
    panels = figure.subplots(len(shown), sharex=True, squeeze=False)[:, 0]
    for axes, name in zip(panels, shown, strict=True):
        for rows in series.segments:
            axes.plot(series.times[rows], series[name][rows], color=DATA, linewidth=0.6)
        axes.set(ylabel=plain(name), xmargin=0)
    panels[-1].set_xlabel(plain(series._times.name))
    if len(shown) < len(series.columns):
        panels[0].set_title(f"The first {len(shown)} of {len(series.columns)} columns")
    figure.align_ylabels()
    return figure
