"""Embeddings, and the forms in which callers give them."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Protocol

from takens import _core
from takens._record import Record


class Embedding(list[Record]):
    """Coordinates, each with a `column` and a `lag`. At time t one holds column[t - lag].

    >>> Embedding([("x", 0), ("x", 9)])
    x:0,x:9
    >>> Embedding([("x", 0), ("x", 9)])[1].lag
    9
    """

    def __init__(self, coordinates: Iterable[tuple[str, int] | Mapping[str, Any]] = ()) -> None:
        for each in coordinates:
            try:
                column, lag = (each["column"], each["lag"]) if isinstance(each, Mapping) else each
            except (KeyError, TypeError, ValueError):
                raise TypeError(
                    f"{each!r} is not a coordinate; give pairs, as in [('x', 0), ('x', 9)]"
                ) from None
            self.append(Record(column=column, lag=lag))

    def __repr__(self) -> str:
        return ",".join(f"{each.column}:{each.lag}" for each in self)


class HasEmbedding(Protocol):
    @property
    def embedding(self) -> Embedding: ...


EmbeddingLike = (
    str | os.PathLike[str] | HasEmbedding | Iterable[tuple[str, int] | Mapping[str, Any]]
)


def embedding_of(given: Any) -> Embedding:
    """From text such as "x:0,x:9", the path of a saved result, a result, or coordinates."""
    if isinstance(given, str | os.PathLike):
        return Embedding(_core.read_embedding(os.fsencode(given)))
    coordinates = getattr(given, "embedding", given)
    if not isinstance(coordinates, Iterable):
        raise TypeError(f"`embedding` is {given!r}; write it as 'x:0,x:9'")
    return Embedding(coordinates)
