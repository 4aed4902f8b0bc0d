"""Objectives and preselections written in Python."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from takens._data import Floats
from takens._node import Family, Node


class Objective:
    """Says how good an embedding is. Override `loss`, or pass a plain function in its place.

    >>> def forecast_error(node):
    ...     rows, neighbors = node.neighbors(k=3, ahead=1)
    ...     x = node.signal("x")
    ...     return abs(x[rows + 1] - x[neighbors + 1].mean(axis=1)).mean()
    >>> henon = takens.generate("henon", length=1000)
    >>> takens.embed(henon, columns="x", objective=forecast_error, preselect="range",
    ...              max_lag=5, theiler=0, max_dimension=2).embedding
    x:0,x:1
    """

    forward: bool = False
    """Whether delays count onward from the first coordinate, and not back."""
    depends_on_path: bool = False
    """Whether the order of the coordinates matters. If not, no set is scored twice."""
    threshold: float | None = None
    """A loss at or under this ends a path, unless `embed` is given another."""

    def allows(self, column: str) -> bool:
        """Whether `column` may be a coordinate."""
        return True

    def loss(self, node: Node) -> float:
        """Lower is better, and NaN means that the node has none."""
        raise NotImplementedError(f"{type(self).__name__} needs a method loss(self, node)")

    def child_losses(
        self, parent: Node, parent_loss: float, children: Sequence[Node]
    ) -> Iterable[float]:
        """Override this too where a loss compares a child with its parent."""
        return map(self.loss, children)


class Proposal(NamedTuple):
    """What a preselection may return in place of bare delays, to have its statistic plotted."""

    delays: Iterable[int]
    curve: ArrayLike
    """The statistic at delays 0, 1, ..."""


Loss = Callable[[Node], float]
Preselection = Callable[[Node, str], Iterable[int] | Proposal]


def adapted(arguments: dict[str, Any]) -> dict[str, Any]:
    """`arguments`, with the caller's own parts in the form that the extension calls."""
    arguments = dict(arguments)
    for name, adapter in ("objective", _ObjectiveAdapter), ("preselect", _PreselectionAdapter):
        if callable(arguments[name]) or isinstance(arguments[name], Objective):
            arguments[f"own_{name}"] = adapter(arguments.pop(name))
    return arguments


def _name_of(part: object) -> str:
    return str(getattr(part, "__name__", type(part).__name__))


class _FunctionObjective(Objective):
    def __init__(self, function: Loss) -> None:
        self._function = function

    def loss(self, node: Node) -> float:
        return self._function(node)


class _ObjectiveAdapter:
    def __init__(self, own: Objective | Loss) -> None:
        self._own = own if isinstance(own, Objective) else _FunctionObjective(own)
        self._signals: dict[str, Floats] = {}
        self.name = _name_of(own)
        self.forward = bool(self._own.forward)
        self.depends_on_path = bool(self._own.depends_on_path)
        self.threshold = None if self._own.threshold is None else float(self._own.threshold)

    def allows(self, column: str) -> bool:
        return bool(self._own.allows(column))

    def root_loss(self, description: tuple[Any, ...]) -> float:
        return self._checked(self._own.loss(Node(Family(self._signals, *description))))

    def child_losses(self, description: tuple[Any, ...], parent_loss: float) -> list[float]:
        family = Family(self._signals, *description)
        children = [Node(family, child) for child in range(len(family.candidates))]
        losses = list(
            map(self._checked, self._own.child_losses(Node(family), parent_loss, children))
        )
        if len(losses) != len(children):
            raise ValueError(
                f"{self.name} gave {len(losses)} losses for {len(children)} children; give one each"
            )
        return losses

    def _checked(self, loss: Any) -> float:
        if np.ndim(loss) > 0 or not hasattr(loss, "__float__"):
            raise TypeError(f"{self.name} gave a {type(loss).__name__} as a loss; give a number")
        if loss == -math.inf:
            raise ValueError(f"{self.name} gave a loss of -inf; give a finite number, or NaN")
        return math.nan if loss == math.inf else float(loss)


class _PreselectionAdapter:
    def __init__(self, own: Any) -> None:
        self._own = own
        self._signals: dict[str, Floats] = {}
        self.name = _name_of(own)

    def propose(self, description: tuple[Any, ...], column: int) -> tuple[list[int], list[float]]:
        parent = Node(Family(self._signals, *description))
        answer = self._own(parent, parent.columns[column])
        proposed, curve = answer if isinstance(answer, Proposal) else Proposal(answer, [])
        if not isinstance(proposed, Iterable):
            raise TypeError(f"{self.name} gave a {type(proposed).__name__}; give a list of delays")
        delays = list(map(operator.index, proposed))
        if not all(0 <= delay <= parent.max_lag for delay in delays):
            raise ValueError(f"{self.name} proposed a delay outside 0 .. {parent.max_lag}")
        return delays, np.asarray(curve, float).ravel().tolist()
