"""Simulated example systems."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from takens import _core
from takens._call import call, documented
from takens._record import Record
from takens._result import READERS
from takens._series import Series


class Simulation(Series):
    """A simulated series, with the `settings` that made it."""

    def __init__(self, native: Any, settings: Mapping[str, Any]) -> None:
        super().__init__(native)
        self.settings = Record(settings)

    def to_json(self) -> str:
        """The text that the program prints with --json."""
        return str(_core.generated_json(self._native, dict(self.settings)))


def _read(text: str) -> Simulation:
    saved = json.loads(text)
    native = call("read_table", {"data": saved["columns"], "columns": saved["data"]["columns"]})
    return Simulation(native, saved["settings"])


READERS["generate"] = _read


@documented
def generate(
    name: str,
    *,
    length: int | None = None,
    step: float | None = None,
    parameters: Mapping[str, float] | Sequence[str] | None = None,
    initial: Sequence[float] | None = None,
    transient: float | None = None,
    noise: float | None = None,
    seed: int | None = None,
) -> Simulation:
    """Simulates "lorenz", "roessler", "lorenz96", "mackey-glass", "henon" or "logistic".

    >>> generate("lorenz", length=500, parameters={"rho": 35})
    Series of 500 rows: x, y, z; step 0.01
    """
    if isinstance(parameters, Mapping):
        parameters = [f"{key}={value}" for key, value in parameters.items()]
    return Simulation(*call("generate", locals()))
