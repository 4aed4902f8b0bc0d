"""Finding delay coordinates."""

from __future__ import annotations

from typing import TYPE_CHECKING

from takens._call import Common, call, documented
from takens._data import Data, Floats
from takens._embedding import Embedding, EmbeddingLike
from takens._parts import Loss, Objective, Preselection, adapted
from takens._record import Record
from takens._result import Result

if TYPE_CHECKING:
    from typing_extensions import Unpack


class EmbedResult(Result, command="embed"):
    """An embedding, and the evidence for it."""

    embedding: Embedding
    """Empty where a classic method finds none."""
    loss: float | None
    stop_reason: str
    nodes: int
    candidates: int
    trials: int
    sampled: bool
    vectors: int
    runners_up: list[Record]
    cycles: list[Record]
    curves: list[Record]
    tree: list[Record]
    attractor: Floats
    test: Record | None = None
    """For the automatic method and the objective "skill": the score on rows never searched."""
    baseline: Record | None = None
    window: Record | None = None
    """This and the rest come from the automatic method only."""
    why: str | None = None
    verdict: str | None = None
    nonlinear: Record | None = None
    noise_columns: list[str] | None = None
    unneeded_columns: list[str] | None = None

    def _table(self) -> list[Record]:
        return [
            Record(coordinate, delay=cycle.delay, loss=cycle.loss)
            for coordinate, cycle in zip(self.embedding, self.cycles, strict=False)
        ]


@documented
def embed(
    data: Data,
    *,
    method: str | None = None,
    objective: str | Objective | Loss | None = None,
    preselect: str | Preselection | None = None,
    embedding: EmbeddingLike | None = None,
    target: str | None = None,
    horizon: int | None = None,
    gap: int | None = None,
    max_lag: int | None = None,
    theiler: int | None = None,
    max_dimension: int | None = None,
    threshold: float | None = None,
    trials: int | None = None,
    beta: float | None = None,
    width: int | None = None,
    neighbors: int | None = None,
    horizon_step: int | None = None,
    model: str | None = None,
    ratio: float | None = None,
    delay: int | None = None,
    delay_from: str | None = None,
    max_queries: int | None = None,
    work_budget: float | None = None,
    time_limit: float | None = None,
    seed: int | None = None,
    **common: Unpack[Common],
) -> EmbedResult:
    """Finds delay coordinates that unfold the dynamics, or scores a given `embedding`.

    `objective` and `preselect` also take your own; see `Objective`.

    >>> found = embed(takens.generate("lorenz"), columns="x", method="pecuzal")
    >>> len(found.embedding), found.stop_reason
    (3, 'no_improvement')
    """
    return EmbedResult(call("embed", adapted(locals())))
