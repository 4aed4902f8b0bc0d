"""Delay vectors and their neighbours."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from takens._call import Common, call, documented
from takens._data import Data, Floats, table_of
from takens._embedding import EmbeddingLike, embedding_of
from takens._extras import require
from takens._node import Rows
from takens._positions import POSITION, read_with_positions
from takens._times import Times

if TYPE_CHECKING:
    import pandas
    from typing_extensions import Unpack


class DelayVectors:
    """Every complete vector of a series. `numpy.asarray` of it is `values`."""

    def __init__(self, rows: Rows, table: list[tuple[str, Any]]) -> None:
        self._times = Times.of(*table[0])
        self._index: pandas.Index | None = None
        self.values: Floats = np.column_stack([cells for _, cells in table[1:]])
        """Vectors by coordinates, in the data's units."""
        self.columns: list[str] = [name for name, _ in table[1:]]
        self.times: NDArray[Any] = self._times.values
        """The time of each vector's newest coordinate, or else its row number from 1."""
        self.rows = rows
        """The same as positions from 0 in the series that `read_table` gives."""

    def __len__(self) -> int:
        return len(self.values)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.values, dtype) if copy else np.asarray(self.values, dtype)

    def __repr__(self) -> str:
        return f"{len(self)} delay vectors of {','.join(self.columns)}"

    def to_frame(self) -> pandas.DataFrame:
        """Indexed as the data was if it came from pandas, and otherwise by `times`."""
        index = self._times.to_index() if self._index is None else self._index
        return require("pandas", "pandas").DataFrame(self.values, index, self.columns)


class Neighbors(NamedTuple):
    """Rows are positions from 0 in the series that `read_table` gives."""

    rows: Rows
    """The vectors that have `k` neighbours."""
    neighbors: Rows
    """For each of them, the rows of its neighbours, nearest first."""
    distances: Floats
    theiler: int
    """As used."""


@documented
def delay_vectors(data: Data, embedding: EmbeddingLike, **common: Unpack[Common]) -> DelayVectors:
    """The vectors of an embedding, with their times. None has a missing value or spans a gap.

    >>> vectors = delay_vectors({"time": [10, 11, 12, 13], "x": [3, 1, 4, 2]}, "x:0,x:2")
    >>> vectors.times.tolist(), vectors.values.tolist()
    ([12.0, 13.0], [[4.0, 3.0], [2.0, 1.0]])
    """
    embedding = embedding_of(embedding)
    vectors = DelayVectors(*call("delay_vectors", locals()))
    index = getattr(data, "index", None) if hasattr(data, "iloc") else None
    if index is not None and common.get("resample") is None:
        unchanged = {**common, "difference": None, "detrend": None, "deseasonalize": None}
        series = read_with_positions(table_of(data), embedding, unchanged)
        vectors._index = index[series[POSITION][vectors.rows].astype(int)]
    return vectors


@documented
def nearest_neighbors(
    data: Data,
    embedding: EmbeddingLike | None = None,
    *,
    neighbors: int | None = None,
    theiler: int | None = None,
    standardize: bool | None = None,
    **common: Unpack[Common],
) -> Neighbors:
    """The exact Euclidean neighbours of each delay vector, or without `embedding` of each row.

    Equal distances go to the earlier row.

    >>> nearest_neighbors([0, 10, 1, 12], theiler=0).neighbors.tolist()
    [[2], [3], [0], [1]]
    """
    return Neighbors(*call("nearest_neighbors", locals()))
