"""One analysis of many series, columns or windows."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from numbers import Number
from typing import Any, NoReturn

from takens._batch import Path, Workers, finished_batch
from takens._call import call, documented
from takens._data import Data
from takens._record import Record
from takens._result import Result


class BatchResult(Result, command="batch"):
    """One table for all items."""

    analysis: str
    rows: list[Record]
    """In the order of the items. One that failed has a row with its `error`."""
    items: int
    failed: int
    errors: list[str]
    """The first few different ones, each after the items that it concerns."""

    def plot(self, path: Path | None = None, **options: Any) -> NoReturn:
        raise ValueError("a batch has no figure of its own; plot the columns of its table")

    def _table(self) -> list[Record]:
        return self.rows


@documented
def batch(
    command: str | Callable[..., Result],
    sources: Data | Sequence[Data],
    *,
    each_column: bool | None = None,
    window: int | None = None,
    step: int | None = None,
    checkpoint: Path | None = None,
    executor: Workers | None = None,
    **options: Any,
) -> BatchResult:
    """Runs `embed`, `scan`, `ccm` or `rqa`, with its `options`, on each item of `sources`.

    `sources` is one series, or a list of them: paths, or data of any kind. The work uses this
    machine's cores, or `executor`: a `concurrent.futures.Executor` or a Dask client. An item that
    fails gives a warning and a row with its `error`.

    >>> maps = takens.generate("henon", length=1000)
    >>> table = batch("scan", maps, each_column=True, window=500, step=500)
    >>> [(row.column, row.first_row) for row in table.rows]
    [('x', 1), ('x', 501), ('y', 1), ('y', 501)]
    """
    name = command if isinstance(command, str) else command.__name__
    options |= {"each_column": each_column, "window": window, "step": step}
    done = finished_batch(name, _listed(sources), options, executor, checkpoint)
    result = BatchResult(call("batch_table", {"batch": done}))
    if result.failed:
        lines = [f"{result.failed} of {result.items} items failed", *result.errors]
        warnings.warn("\n".join(lines), stacklevel=2)
    return result


def _listed(sources: Any) -> Sequence[Data]:
    is_list = isinstance(sources, list | tuple)
    return sources if is_list and not any(isinstance(x, Number) for x in sources) else [sources]
