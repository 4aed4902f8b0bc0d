"""What the two forecast experiments share: their methods, error measure and plot."""

import numpy as np
from methods import CLASSIC, SEVERAL, alone_and_several, find_embedding

OWN_CHOICE = "auto forecast"  # takens.forecast chooses the model as well as the embedding
METHODS = CLASSIC + alone_and_several(
    "PECUZAL",
    "MCDTS-C-L",
    "MCDTS-C-FNN",
    "MCDTS-R-MSE",
    "MCDTS-R-MSE-KL",
    "MCDTS-C-MSE-KL",
    "auto",
    OWN_CHOICE,
)


def forecast_options(past, method, changes, arguments):
    """How `method` forecasts the first column of `past`, or None if it finds no embedding."""
    if method.startswith(OWN_CHOICE):
        return {}
    trials = arguments.trials_several if method.endswith(SEVERAL) else arguments.trials
    embedding = find_embedding(past, method, list(past), trials, changes)
    return {"model": "nearest", "embedding": embedding} if embedding else None


def running_error(predicted, observed, deviation):
    """The paper's e(T): the RMS error over steps 1 to T, in standard deviations."""
    squares = np.cumsum((predicted - observed) ** 2)
    return np.sqrt(squares / np.arange(1, len(squares) + 1)) / deviation


def by_step(errors):
    return {f"e({step})": error for step, error in enumerate(errors, start=1)}


def draw_errors(axes, table, methods):
    """A curve for each row, dashed for (m). Its colour follows from its place in `methods`."""
    names = list(dict.fromkeys(method.removesuffix(SEVERAL) for method in methods))
    colors = ["C5", "C7", "C8", "C0", "C9", "C4", "C2", "C6", "C1", "C3", "black", "navy", "gold"]
    for method, errors in table.filter(like="e(").iterrows():
        color = colors[names.index(method.removesuffix(SEVERAL))]
        style = "--" if method.endswith(SEVERAL) else "-"
        axes.plot(range(1, len(errors) + 1), errors, style, color=color, label=method)
    axes.set(xlabel="Steps ahead, T", ylabel="Mean e(T), in standard deviations")
