"""How faithfully an embedding of some observed columns recovers a known state space."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import pdist

Array = NDArray[np.float64]
Coordinates = list[tuple[int, int]]  # (observed column, lag)

ROWS = 4000
LONGEST_LAG = 400
TIMES = np.random.default_rng(1).choice(np.arange(LONGEST_LAG, ROWS), 900, replace=False)


def z_scores(values: Array) -> Array:
    return (values - values.mean(axis=0)) / values.std(axis=0)


def recurrences(states: Array) -> NDArray[np.bool_]:
    """Marks the closest 5 % of all pairs."""
    distances = pdist(states)
    return distances <= np.quantile(distances, 0.05, method="higher")


@dataclass
class Case:
    name: str
    states: Array
    columns: Sequence[int]
    noise: float
    known_ceiling: float | None = None
    _truth: dict[int, NDArray[np.bool_]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.states = z_scores(self.states)
        clean = self.states[:, self.columns]
        self.observed = clean + self.noise * np.random.default_rng(0).standard_normal(clean.shape)

    def fidelity(self, coordinates: Coordinates) -> float:
        """The share of the embedding's recurrences that are true ones, at the best alignment."""
        span = max((lag for _, lag in coordinates), default=np.inf)
        if span > LONGEST_LAG:
            return 0.0
        vectors = np.stack([self.observed[TIMES - lag, column] for column, lag in coordinates], 1)
        pairs = np.flatnonzero(recurrences(vectors))
        offsets = range(0, int(span) + 1, 1 + int(span) // 50)
        for offset in set(offsets) - self._truth.keys():
            self._truth[offset] = recurrences(self.states[TIMES - offset])
        return max(float(self._truth[offset][pairs].mean()) for offset in offsets)

    def ceiling(self) -> float:
        """The best fidelity that a search with sight of the true state finds in 10 coordinates.

        It starts from the best evenly filled window, then adds, drops or moves one coordinate for
        as long as that helps.
        """
        if self.known_ceiling is not None:
            return self.known_ceiling
        columns = range(len(self.columns))

        def spaced(width: int, count: int) -> Coordinates:
            lags = np.unique(np.linspace(0, width, count).round().astype(int))
            return [(column, int(lag)) for column in columns for lag in lags]

        widths = np.unique(np.geomspace(1, 200, 25).round().astype(int))
        starts = [spaced(width, count // len(columns)) for width in widths for count in (4, 10)]
        score, best = max((self.fidelity(start), start) for start in starts)
        pool = spaced(max(lag for _, lag in best) * 2 + 2, 25)
        while True:
            bases = [best[:index] + best[index + 1 :] for index in range(len(best))]
            weakest_dropped = max(bases, key=self.fidelity)
            grown = [[*base, new] for base in (best, weakest_dropped) for new in pool]
            allowed = [each for each in grown if len(set(each)) == len(each) <= 10]
            found, changed = max(
                (self.fidelity(each), each) for each in [*allowed, weakest_dropped]
            )
            if found <= score:
                return score
            score, best = found, changed
