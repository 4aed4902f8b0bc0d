"""The grid scan, simplex and S-map against edmkit, kEDM, FastCCM and pyEDM.

Without edmkit, which is often the fastest, its stored times stand in, scaled to this machine.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import julia
import numpy as np
import prediction_peers as peers
import takens
from harness import SERIES, Comparison, run_peer, time_takens


@dataclass(frozen=True)
class Work:
    name: str
    description: str
    series: np.ndarray
    ours: Callable[[np.ndarray], list[float]]
    stored_edmkit_seconds: float
    # kEDM and FastCCM compare all pairs, which takes up to minutes on the long series.
    peers: tuple[str, ...] = ("edmkit", "pyEDM")


def scan(x: np.ndarray, max_dimension: int) -> list[float]:
    found = takens.scan(
        x, horizon=peers.HORIZON, gap=peers.GAP, max_dimension=max_dimension, threads=1
    )
    return [found.best.dimension, found.best.delay, found.best.rho, found.test.rho]


def by_takens(library, queries, shape, _theta):
    points, _ = peers.vectors(queries, *shape)
    return takens.simplex(*peers.vectors(library, *shape), points, threads=1)


def sweep(x: np.ndarray) -> list[float]:
    queries, observed = peers.vectors(x[2500:5000], 4, 3, 5)
    fits = takens.smap(*peers.vectors(x[:2500], 4, 3, 5), queries, theta=peers.THETAS, threads=1)
    return [takens.pearson(predicted, observed) for predicted in fits.predictions]


def workloads() -> Iterator[Work]:
    short = np.loadtxt(SERIES / "lorenz_dt002.csv", delimiter=",", skiprows=1, usecols=0)
    clean = np.array(takens.generate("lorenz", length=101_000, step=0.02)["x"])
    noisy = clean + np.random.default_rng(0).normal(0, 0.1 * clean.std(), len(clean))
    everyone = tuple(peers.PEERS)
    yield Work("P1", "Scan, 7 x 10 grid, 2,500 rows", short, lambda x: scan(x, 7), 0.0426, everyone)
    yield Work(
        "P2", "Scan, 10 x 10 grid, 100,000 rows", clean[:100_000], lambda x: scan(x, 10), 3.955
    )
    for dimension, stored in ((4, 0.070), (10, 0.2586)):
        yield Work(
            f"P3/{dimension}",
            f"Simplex, 50,000 x 50,000, dimension {dimension}",
            noisy,
            lambda x, dimension=dimension: peers.simplex(by_takens, x, dimension),
            stored,
        )
    yield Work("P4", "S-map, 10 values of θ, 2,500 x 2,500", noisy, sweep, 4.039, everyone)


def tolerance(peer: str, work: Work) -> float:
    if work.name == "P4":
        return 1e-3 if peer == "pyEDM" else 1e-6  # pyEDM drops the farthest library row.
    return 1e-6 if peer in ("kedm", "fastccm") else 1e-9  # These work in single precision.


def compare(work: Work) -> Iterator[Comparison]:
    ours, answer = time_takens(lambda: work.ours(work.series))
    for peer in work.peers:
        if outcome := run_peer(peers.__file__, peer, work.name, work.series):
            version, seconds, theirs = outcome
            np.testing.assert_allclose(answer, theirs, rtol=0, atol=tolerance(peer, work))
            yield Comparison(work.name[:2], work.description, ours, version, seconds)
        elif peer == "edmkit":
            scaled = work.stored_edmkit_seconds * julia.slowness()
            yield Comparison(work.name[:2], work.description, ours, "edmkit (stored)", scaled)


def comparisons() -> Iterator[Comparison]:
    for work in workloads():
        yield from compare(work)
