"""Splitting rows in time, so that what is tested comes after what is learned from."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from takens import _core


class Fold(NamedTuple):
    """Row numbers from 0. A list of folds serves as `cv` in scikit-learn."""

    train: NDArray[np.intp]
    test: NDArray[np.intp]


def _fold(bounds: Sequence[int]) -> Fold:
    return Fold(np.arange(bounds[0], bounds[1]), np.arange(bounds[2], bounds[3]))


def temporal_fold(rows: int, train_share: float, *, gap: int = 0) -> Fold:
    """The first `floor(rows * train_share)` rows, and the rest after `gap` rows.

    >>> temporal_fold(8, 0.5, gap=1)
    Fold(train=array([0, 1, 2, 3]), test=array([5, 6, 7]))
    """
    return _fold(_core.temporal_fold(rows, train_share, gap))


def rolling_folds(
    rows: int, train_rows: int, test_rows: int, *, gap: int = 0, stride: int | None = None
) -> list[Fold]:
    """Every whole fold with a training window that moves on by `stride`, or else `test_rows`.

    >>> rolling_folds(7, 3, 2)[1]
    Fold(train=array([2, 3, 4]), test=array([5, 6]))
    """
    return list(map(_fold, _core.rolling_folds(rows, train_rows, test_rows, gap, stride)))


def expanding_folds(
    rows: int, train_rows: int, test_rows: int, *, gap: int = 0, stride: int | None = None
) -> list[Fold]:
    """The test rows of `rolling_folds`, trained on everything from row 0 up to the gap.

    >>> expanding_folds(7, 3, 2)[1]
    Fold(train=array([0, 1, 2, 3, 4]), test=array([5, 6]))
    """
    return list(map(_fold, _core.expanding_folds(rows, train_rows, test_rows, gap, stride)))
