"""Choosing a dimension and a delay by held-out skill."""

from __future__ import annotations

from typing import TYPE_CHECKING

from takens._call import Common, call, documented
from takens._data import Data
from takens._embedding import Embedding
from takens._record import Record
from takens._result import Result

if TYPE_CHECKING:
    from typing_extensions import Unpack


class ScanResult(Result, command="scan"):
    """The grid's scores made the choice. Only `test` measures skill on new data."""

    embedding: Embedding
    best: Record
    simplest: Record
    plateau: list[Record]
    plateau_rho: float
    best_by_dimension: list[Record]
    autocorrelation_time: int
    nearby: list[Record]
    horizon_choice: list[Record]
    sweep: list[Record]
    grid: list[Record]
    test: Record
    baseline: Record

    def _table(self) -> list[Record]:
        return [
            Record(
                dimension=cell.dimension,
                delay=cell.delay,
                rho=cell.rho,
                plateau=int(cell.feasible and cell.rho >= self.plateau_rho),
            )
            for cell in self.grid
        ]


@documented
def scan(
    data: Data,
    *,
    target: str | int | None = None,
    horizon: int | None = None,
    max_dimension: int | None = None,
    max_delay: int | None = None,
    gap: int | None = None,
    max_queries: int | None = None,
    seed: int | None = None,
    **common: Unpack[Common],
) -> ScanResult:
    """Chooses the dimension and delay that forecast one column best, and tests the choice.

    >>> found = scan(takens.generate("henon", length=2000), columns="x")
    >>> found.embedding, found.settings.horizon, found.test.beats_baseline
    (x:0,x:1, 1, True)
    """
    return ScanResult(call("scan", locals()))
