"""Which row of the caller's data each row of a series came from.

Reading may reverse rows, regroup them and fill gaps, so the positions go along as one more column.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from takens._data import Column, Table
from takens._embedding import Embedding
from takens._reading import read_table
from takens._series import Series

POSITION = "position in the data"

_FRACTION = 0.3125  # keeps a position from matching a code for missing values


def read_with_positions(table: Table, embedding: Embedding, options: Mapping[str, Any]) -> Series:
    """The columns of `embedding`, and POSITION, whose whole part counts from 0."""
    positions = Column(POSITION, np.arange(_FRACTION, table.rows, dtype=np.float64))
    marked: Any = table._replace(columns=[*table.columns, positions])
    names = dict.fromkeys(each.column for each in embedding)
    reading: dict[str, Any] = {**options, "columns": [*names, POSITION]}
    return read_table(marked, **reading)
