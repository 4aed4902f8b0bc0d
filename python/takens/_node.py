"""What an objective or a preselection sees of the search."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from takens._data import Floats

Rows = NDArray[np.int32]

# Enough siblings to share one search well, and few enough to hold all their neighbours.
_SIBLINGS_AT_ONCE = 32


@dataclass
class Family:
    """A parent and its candidates, as the extension describes them. Terms are (column, delay)."""

    signals: dict[str, Floats]
    native: Any
    columns: list[str]
    path: list[tuple[int, int]]
    candidates: list[tuple[int, int]]
    forward: bool
    max_lag: int
    theiler: int
    _batch: int = -1
    _found: dict[tuple[int, int], list[tuple[Rows, Rows]]] = field(default_factory=dict)

    def child_neighbors(self, child: int, k: int, ahead: int) -> tuple[Rows, Rows]:
        batch, place = divmod(child, _SIBLINGS_AT_ONCE)
        if batch != self._batch:
            self._batch, self._found = batch, {}
        if (k, ahead) not in self._found:
            end = min(child - place + _SIBLINGS_AT_ONCE, len(self.candidates))
            self._found[k, ahead] = self.native.child_neighbors(child - place, end, k, ahead)
        return self._found[k, ahead][place]


class Node:
    """One embedding inside a search. It can be used only in the call that it was given to.

    Rows count from 0 in the prepared series, and values are standardised.
    """

    def __init__(self, family: Family, child: int | None = None) -> None:
        self._family = family
        self._child = child
        terms = family.path + ([] if child is None else [family.candidates[child]])
        self.path = [(family.columns[column], delay) for column, delay in terms]
        """The coordinates as (column, delay), in the order they were added."""
        self.columns = family.columns
        self.max_lag = family.max_lag
        self.theiler = family.theiler

    def __repr__(self) -> str:
        return f"Node({self.path})"

    def offset(self, delay: int) -> int:
        """A coordinate with this delay reads `signal(column)[row + offset]`."""
        return delay if self._family.forward else -delay

    def signal(self, column: str) -> Floats:
        """A whole column, with NaN where a value is missing."""
        signals = self._family.signals
        if column not in signals:
            if column not in self.columns:
                raise ValueError(f"there is no column {column!r}; use one of {self.columns}")
            signals[column] = self._family.native.signal(self.columns.index(column))
            signals[column].flags.writeable = False
        return signals[column]

    def rows(self, ahead: int = 0) -> Rows:
        """The rows that have a complete vector, and `ahead` more rows in their segment.

        In a preselection, they also have room for every delay up to `max_lag`.
        """
        return np.asarray(self._family.native.rows(self._child, ahead))

    def vectors(self, rows: ArrayLike | None = None) -> Floats:
        """The vectors at `rows` (by default all), with the coordinates along one more axis."""
        at = self.rows() if rows is None else np.asarray(rows)
        values = [self.signal(column)[at + self.offset(delay)] for column, delay in self.path]
        return np.stack(values, axis=-1)

    def neighbors(self, k: int = 1, ahead: int = 0) -> tuple[Rows, Rows]:
        """Query rows, and for each the rows of its `k` nearest neighbours, nearest first.

        All are among `rows(ahead)`, and outside the Theiler window. The queries are a sample
        where the series is longer than `max_queries`.
        """
        if self._child is None:
            queries, neighbors = self._family.native.neighbors(k, ahead)
            return queries, neighbors
        return self._family.child_neighbors(self._child, k, ahead)
