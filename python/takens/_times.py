"""The core's times, as NumPy and pandas hold them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from takens._extras import require

if TYPE_CHECKING:
    import pandas


class Times(NamedTuple):
    name: str
    values: NDArray[Any]
    utc: bool = False

    @classmethod
    def of(cls, name: str, cells: NDArray[np.float64] | list[str]) -> Times:
        if not isinstance(cells, list):
            return cls(name, cells)
        dates = np.array([text.removesuffix("Z") for text in cells], dtype="datetime64")
        return cls(name, dates, any(text.endswith("Z") for text in cells))

    def to_index(self) -> pandas.Index:
        index = require("pandas", "pandas").Index(self.values, name=self.name)
        return index.tz_localize("UTC") if self.utc else index
