"""The statistics behind an embedding, each on its own."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from takens._call import Common, call, documented
from takens._data import Data, Floats
from takens._embedding import EmbeddingLike

if TYPE_CHECKING:
    from typing_extensions import Unpack


@documented
def autocorrelation(data: Data, *, max_lag: int | None = None, **common: Unpack[Common]) -> Floats:
    """The autocorrelation of one column at lags 0, 1, ... `max_lag`.

    >>> autocorrelation([1, -1, 1, -1], max_lag=2).round(2).tolist()
    [1.0, -0.75, 0.5]
    """
    return np.asarray(call("autocorrelation", locals()))


@documented
def mutual_information(
    data: Data, *, max_lag: int | None = None, **common: Unpack[Common]
) -> Floats:
    """The mutual information in bits of one column with itself at lags 0, 1, ... `max_lag`.

    >>> curve = mutual_information(takens.generate("lorenz")["x"], max_lag=25)
    >>> 14 < int(curve.argmin()) < 20
    True
    """
    return np.asarray(call("mutual_information", locals()))


@documented
def continuity(
    data: Data,
    embedding: EmbeddingLike,
    *,
    candidate: str | None = None,
    forward: bool | None = None,
    max_lag: int | None = None,
    theiler: int | None = None,
    max_queries: int | None = None,
    seed: int | None = None,
    **common: Unpack[Common],
) -> Floats:
    """The continuity statistic of Pecora et al. (2007) at lags 0, 1, ... `max_lag`.

    It peaks at the lags where `candidate` is least a function of the embedding.

    >>> int(continuity(takens.generate("lorenz"), "x:0", max_lag=50).argmin())
    0
    """
    return np.asarray(call("continuity", locals()))


@documented
def uzal_cost(
    data: Data,
    embedding: EmbeddingLike,
    *,
    neighbors: int | None = None,
    max_lag: int | None = None,
    theiler: int | None = None,
    max_queries: int | None = None,
    seed: int | None = None,
    **common: Unpack[Common],
) -> float:
    """The noise amplification L of Uzal, Grinblat and Verdes (2011). Lower is better.

    >>> lorenz = takens.generate("lorenz")
    >>> uzal_cost(lorenz, "x:0,x:17") < uzal_cost(lorenz, "x:0")
    True
    """
    return float(call("uzal_cost", locals()))


@documented
def delta_l(
    data: Data,
    embedding: EmbeddingLike,
    *,
    neighbors: int | None = None,
    max_lag: int | None = None,
    horizon_step: int | None = None,
    theiler: int | None = None,
    max_queries: int | None = None,
    seed: int | None = None,
    **common: Unpack[Common],
) -> float:
    """The change in L that the last coordinate brings to the others. Below 0, it helps.

    >>> delta_l(takens.generate("lorenz"), "x:0,x:17") < 0
    True
    """
    return float(call("delta_l", locals()))


@documented
def false_neighbors(
    data: Data,
    embedding: EmbeddingLike,
    *,
    ratio: float | None = None,
    max_lag: int | None = None,
    theiler: int | None = None,
    max_queries: int | None = None,
    seed: int | None = None,
    **common: Unpack[Common],
) -> float:
    """The share of neighbours that the last coordinate shows to be false (Hegger and Kantz 1999).

    >>> henon = takens.generate("henon")
    >>> false_neighbors(henon, "x:0,x:1,x:2") < 0.5 < false_neighbors(henon, "x:0,x:1")
    True
    """
    return float(call("false_neighbors", locals()))
