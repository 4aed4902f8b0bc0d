"""Series that resemble the data under a null hypothesis."""

from __future__ import annotations

from typing import TYPE_CHECKING

from takens._call import Common, call, documented
from takens._data import Data, Floats

if TYPE_CHECKING:
    from typing_extensions import Unpack


@documented
def surrogates(
    data: Data,
    *,
    method: str | None = None,
    count: int | None = None,
    period: float | None = None,
    seed: int | None = None,
    **common: Unpack[Common],
) -> Floats:
    """Surrogates of one column, as an array with one of them in each row.

    >>> surrogates([3.0, 1.0, 4.0, 1.5], method="shift")[0].tolist()
    [1.0, 4.0, 1.5, 3.0]
    """
    drawn: Floats = call("surrogates", locals())
    return drawn
