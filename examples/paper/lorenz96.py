"""How well each embedding of Lorenz-96 keeps the true state's recurrences (the paper's Fig. 4)."""

from itertools import product

import numpy as np
import pandas as pd
import takens
from matplotlib.figure import Figure
from methods import CLASSIC, SEVERAL, alone_and_several, columns_for, find_embedding
from study import new_parser, parse, run_items, run_program, save

METHODS = [*CLASSIC, *alone_and_several("PECUZAL", "MCDTS-C-L", "MCDTS-C-FNN", "auto")]
CHANGES = {
    **{name: {"max_dimension": 10, "theiler": 1} for name in CLASSIC},
    "PECUZAL": {"horizon_step": 2},
    "MCDTS-C-L": {"horizon_step": 2},
    "MCDTS-C-FNN": {"threshold": 0},
}
START = [0.590, 0.766, 0.566, 0.460, 0.794, 0.854, 0.200, 0.298]
OBSERVED = ["x2", "x4", "x7"]
MEASURES = ["TRANS", "DET", "L", "Lmax", "DIV", "ENTR", "TREND", "MRT", "RTE"]


def recurrence(series, **options):
    return takens.rqa(series, rate=0.05, pixels=0, threads=1, **options).measures


def shared_recurrences(series, embedding):
    """JRRF. The paper pairs a vector with the true state at the time of its oldest coordinate."""
    vectors = takens.delay_vectors(series, embedding)
    ours = {f"v{axis}": values for axis, values in enumerate(vectors.values.T)}
    true = {node: series[node][: len(vectors)] for node in series.columns}
    return recurrence(
        true | ours,
        embedding=[(name, 0) for name in true],
        joint=[(name, 0) for name in ours],
        theiler="none",
        transitivity=False,
    ).JRRF


def measure(forcing, method, arguments):
    series = takens.generate(
        "lorenz96", length=arguments.length, parameters={"forcing": forcing}, initial=START
    )
    trials = arguments.trials_several if method.endswith(SEVERAL) else arguments.trials
    embedding = find_embedding(series, method, columns_for(method, OBSERVED), trials, CHANGES)
    if not embedding:
        return []

    # The paper's plots leave out |i - j| < w, and `theiler` includes the bound.
    theiler = takens.nearest_neighbors(series, columns=OBSERVED[0], threads=1).theiler - 1
    true = recurrence(series, embedding="none", theiler=theiler)
    ours = recurrence(series, embedding=embedding, theiler=theiler)
    errors = {
        f"{name} error": (ours[name] - true[name]) ** 2 / abs(true[name]) for name in MEASURES
    }
    row = {"forcing": forcing, "method": method, "embedding": str(embedding)}
    row |= {"dimension": len(embedding), "JRRF": shared_recurrences(series, embedding)}
    return [row | errors]


def summarize(rows):
    by_method = rows.drop(columns=["forcing", "embedding"]).groupby("method", sort=False)
    table = by_method.mean()
    table.insert(0, "forcings", by_method["JRRF"].count())
    return table


def percent_won(table):
    """On how many of the ten scores the row's method beats the column's."""
    losses = table.filter(like="error").assign(JRRF=-table["JRRF"]).to_numpy()
    won = 100 * (losses[:, None] < losses[None, :]).mean(axis=2)
    np.fill_diagonal(won, np.nan)
    return pd.DataFrame(won, table.index, table.index)


def draw(rows, table):
    figure = Figure((11, 5), layout="constrained")
    left, right = figure.subplots(1, 2, sharey=True, width_ratios=(2, 3))
    places = {method: place for place, method in enumerate(table.index)}
    left.plot(rows["JRRF"], rows["method"].map(places), ".", color="0.7", label="one forcing")
    left.plot(table["JRRF"], places.values(), "D", label="mean")
    left.set_yticks(list(places.values()), places)
    left.set(xlabel="JRRF", title="Recurrences shared with the true state")
    figure.legend(loc="outside lower left", ncols=2, frameon=False)
    won = percent_won(table)
    right.imshow(won, cmap="RdBu", vmin=-40, vmax=140, aspect="auto")
    for (row, column), percent in np.ndenumerate(won):
        if row != column:
            right.text(column, row, f"{percent:.0f}", ha="center", va="center")
    right.set_xticks(list(places.values()), places, rotation=45, ha="right")
    right.set_title("Percent of ten scores on which the row beats the column")
    return figure


def main():
    arguments = parse(
        new_parser(__doc__, METHODS),
        forcings=(16, 151),
        trials=(10, 100),
        trials_several=(10, 150),
        length=(5001, 5001),
    )
    forcings = np.linspace(3.7, 4.0, arguments.forcings).round(6).tolist()
    rows = run_items(measure, product(forcings, arguments.methods), arguments)
    table = summarize(rows)
    save("lorenz96", rows, table, draw(rows, table), arguments)


if __name__ == "__main__":
    run_program(main)
