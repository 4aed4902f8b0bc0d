"""Forecasting past the end of the data."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from takens._call import Common, call, documented
from takens._data import Data, Floats
from takens._embedding import Embedding, EmbeddingLike
from takens._record import Record
from takens._result import Result

if TYPE_CHECKING:
    from typing_extensions import Unpack


class ForecastResult(Result, command="forecast"):
    """A forecast with its intervals, and how the model did on rows that no choice saw."""

    target: str
    times: Floats | list[str]
    """Of each step: numbers, ISO 8601 dates, or row numbers from 1."""
    forecast: Floats
    lower: Floats
    upper: Floats
    embedding: Embedding
    model: Record
    skill: Record
    periods: Record
    candidates: list[Record]
    smap: Record | None
    history: Record

    def _table(self) -> dict[str, Any]:
        return {
            self.data.time.name if self.data.time else "row": self.times,
            "step": np.arange(1, len(self.forecast) + 1),
            "forecast": self.forecast,
            "lower": self.lower,
            "upper": self.upper,
        }


@documented
def forecast(
    data: Data,
    *,
    target: str | None = None,
    steps: int | None = None,
    model: str | None = None,
    embedding: EmbeddingLike | None = None,
    direct: bool | None = None,
    neighbors: int | None = None,
    theta: float | None = None,
    coverage: float | None = None,
    max_lag: int | None = None,
    theiler: int | None = None,
    seed: int | None = None,
    **common: Unpack[Common],
) -> ForecastResult:
    """Chooses a model on early rows, tests it on later ones, and forecasts past the last.

    >>> x = [0.1, 0.1]
    >>> for _ in range(2000):
    ...     x.append(1 - 1.4 * x[-1] ** 2 + 0.3 * x[-2])
    >>> result = forecast({"x": x[:-3]}, steps=3)
    >>> bool(max(abs(result.forecast - x[-3:])) < 0.01), result.skill.autoregression.beaten
    (True, True)
    """
    return ForecastResult(call("forecast", locals()))
