"""Reading data once, to look at it or to use it often."""

from __future__ import annotations

from typing import TYPE_CHECKING

from takens._call import Common, call, documented
from takens._data import Data
from takens._series import Series

if TYPE_CHECKING:
    from typing_extensions import Unpack


@documented
def read_table(data: Data, **common: Unpack[Common]) -> Series:
    """The series that every other function sees in a file, an array or a DataFrame.

    >>> series = read_table({"time": [0, 0.5, 1, 1.5], "x": [3, 1, -999, 1]}, missing=-999)
    >>> series.columns, series.step, series["x"].tolist()
    (['x'], 0.5, [3.0, 1.0, nan, 1.0])
    """
    return Series(call("read_table", locals()))
