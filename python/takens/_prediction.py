"""Local models on arrays of vectors, and scores of their predictions."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from takens import _core
from takens._data import Floats


class SmapSweep(NamedTuple):
    """S-map fits, with θ along the first axis of each array."""

    theta: Floats
    predictions: Floats
    """By θ and query."""
    coefficients: Floats
    """By θ and query: the intercept, then a slope for each coordinate."""


def _floats(name: str, array: ArrayLike, dimensions: int = 1) -> Floats:
    values: Floats = np.ma.filled(np.asanyarray(array, dtype=float), np.nan)
    if not 1 <= values.ndim <= dimensions:
        wanted = "a flat array" if dimensions == 1 else "one vector a row"
        raise ValueError(f"`{name}` has the shape {values.shape}; give {wanted}")
    return np.asfortranarray(values[:, None] if values.ndim < dimensions else values)


def _fit(
    model: str, library: ArrayLike, target: ArrayLike, queries: ArrayLike | None, **options: object
) -> Any:
    arrays = {
        "library": _floats("library", library, 2),
        "target": _floats("target", target),
        "queries": None if queries is None else _floats("queries", queries, 2),
    }
    plain = {name: np.asarray(value).tolist() for name, value in options.items()}
    return getattr(_core, model)(arrays | plain)


def simplex(
    library: ArrayLike,
    target: ArrayLike,
    queries: ArrayLike | None = None,
    *,
    neighbors: int | None = None,
    theiler: int | None = None,
    threads: int | None = None,
) -> Floats:
    """Estimates `target` at each query from its nearest vectors in `library`, one a row.

    There is one neighbour more than there are coordinates, by default. Without `queries`, each row
    of the library is estimated from those more than `theiler` rows away: by default all others.
    Rows with a NaN are no neighbours. A query with a NaN, or with too few neighbours, gives NaN.

    >>> simplex([0, 1, 2.5, 4.5], [10, 20, 30, 40], [1, 1.2]).round(3)
    array([20.   , 19.933])
    """
    return np.asarray(_fit("simplex", **locals()))


def local_linear(
    library: ArrayLike,
    target: ArrayLike,
    queries: ArrayLike | None = None,
    *,
    neighbors: int | None = None,
    ridge: float | None = None,
    theiler: int | None = None,
    threads: int | None = None,
) -> Floats:
    """Like `simplex`, by a least-squares plane through twice as many neighbours.

    `ridge`, a share of their variance, damps the slope in directions that they hardly span.

    >>> local_linear([0, 1, 2, 3], [1, 3, 5, 7], [4]).round(3)
    array([9.])
    """
    return np.asarray(_fit("local_linear", **locals()))


def smap(
    library: ArrayLike,
    target: ArrayLike,
    queries: ArrayLike | None = None,
    *,
    theta: float | Sequence[float] | Floats | None = None,
    ridge: float | None = None,
    theiler: int | None = None,
    threads: int | None = None,
) -> SmapSweep:
    """Like `simplex`, by a plane through the whole library, for each θ: by default ten, 0 to 8.

    Residuals are weighted by exp(-θ distance / mean distance), so θ = 0 is one global linear
    model. Skill that rises with θ is a sign of nonlinear dynamics.

    >>> smap([0, 1, 2, 3], [1, 3, 5, 7], [4], theta=2).coefficients.round(3)
    array([[[1., 2.]]])
    """
    return SmapSweep(*map(np.array, zip(*_fit("smap", **locals()), strict=True)))


def _score(name: str, predicted: ArrayLike, observed: ArrayLike) -> float:
    score = getattr(_core, name)
    return float(score(_floats("predicted", predicted), _floats("observed", observed)))


def pearson(predicted: ArrayLike, observed: ArrayLike) -> float:
    """Pearson's correlation, over the pairs without a NaN."""
    return _score("pearson", predicted, observed)


def rmse(predicted: ArrayLike, observed: ArrayLike) -> float:
    """The root mean square error, over the pairs without a NaN."""
    return _score("rmse", predicted, observed)


def mae(predicted: ArrayLike, observed: ArrayLike) -> float:
    """The mean absolute error, over the pairs without a NaN."""
    return _score("mae", predicted, observed)
