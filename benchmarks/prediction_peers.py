"""The workloads of compare_prediction.py, done by a peer.

Usage: prediction_peers.py PEER WORK SERIES.npy, which prints the seconds and the answer as JSON.
It runs in a process of its own, because a peer may need another Python than takens has.
"""

import functools

import numpy as np
from harness import serve

THETAS = [0, 0.1, 0.3, 0.5, 1, 2, 3, 4, 6, 8]
HORIZON = 20
GAP = 15


def vectors(x, dimension, delay, horizon):
    """The delay vectors of `x`, and its values `horizon` rows after each."""
    window = (dimension - 1) * delay
    lags = range(0, window + 1, delay)
    return np.stack([x[window - lag : -horizon - lag] for lag in lags]).T, x[window + horizon :]


def by_edmkit(library, queries, shape, theta):
    from edmkit.simplex_projection import simplex_projection
    from edmkit.smap import smap

    problem = *vectors(library, *shape), vectors(queries, *shape)[0]
    # It weights squared residuals, so its theta is twice ours.
    return simplex_projection(*problem) if theta is None else smap(*problem, theta=2 * theta)


def by_kedm(library, queries, shape, theta):
    import kedm

    options = dict(zip(("E", "tau", "Tp"), shape, strict=True), target=library)
    if theta is None:
        return kedm.simplex(library, queries, **options)[: -shape[2]]
    return kedm.smap(library, queries, theta=theta, **options)[: -shape[2]]


def by_fastccm(library, queries, shape, theta):
    from fastccm import PairwiseCCM

    points, future = vectors(library, *shape)
    options = {"method": "simplex"} if theta is None else {"method": "smap", "theta": theta}
    problem = [points], [future[:, None]], [vectors(queries, *shape)[0]]
    return PairwiseCCM().predict_matrix(*problem, exclusion_window=None, **options).ravel()


def by_pyedm(library, queries, shape, theta):
    import pandas
    import pyEDM

    dimension, delay, horizon = shape
    x = np.concatenate([library, queries])
    options = {
        "dataFrame": pandas.DataFrame({"time": np.arange(len(x)), "x": x}),
        "columns": "x",
        "target": "x",
        "lib": [1, len(library)],
        "pred": [len(library) + (dimension - 1) * delay + 1, len(x) - horizon],
        "E": dimension,
        "tau": -delay,
        "Tp": horizon,
    }
    if theta is None:
        table = pyEDM.Simplex(kdWorkers=1, **options)
    else:
        table = pyEDM.SMap(theta=theta, **options)["predictions"]
    return table["Predictions"].to_numpy()[horizon:]


def skill(predict, library, queries, shape, theta=None):
    dimension, delay, horizon = shape
    observed = queries[(dimension - 1) * delay + horizon :]
    return float(np.corrcoef(predict(library, queries, shape, theta), observed)[0, 1])


def grid(predict, x, max_dimension):
    search, test = np.split(x, [len(x) * 3 // 4])

    def score(shape):
        reach = (shape[0] - 1) * shape[1] + HORIZON
        half = (len(search) - reach) // 2
        return skill(predict, search[: half + reach], search[half + max(reach, GAP) :], shape)

    shapes = [(e, tau, HORIZON) for e in range(1, max_dimension + 1) for tau in range(1, 11)]
    scores = {shape: score(shape) for shape in shapes}
    best = max(scores, key=scores.get)
    return [*best[:2], scores[best], skill(predict, search, test[GAP:], best)]


def simplex(predict, x, dimension):
    rows = 50_000 + (dimension - 1) * 3 + 5
    return [skill(predict, x[:rows], x[50_500 : 50_500 + rows], (dimension, 3, 5))]


def sweep(predict, x):
    return [skill(predict, x[:2500], x[2500:5000], (4, 3, 5), theta) for theta in THETAS]


PEERS = {"edmkit": by_edmkit, "kedm": by_kedm, "fastccm": by_fastccm, "pyEDM": by_pyedm}
WORK = {
    "P1": functools.partial(grid, max_dimension=7),
    "P2": functools.partial(grid, max_dimension=10),
    "P3/4": functools.partial(simplex, dimension=4),
    "P3/10": functools.partial(simplex, dimension=10),
    "P4": sweep,
}


def job(peer, work, x):
    # The first call imports what the peer loads late.
    skill(PEERS[peer], x[:200], x[200:400], (2, 1, 1))
    return lambda: WORK[work](PEERS[peer], x)


if __name__ == "__main__":
    serve(job)
