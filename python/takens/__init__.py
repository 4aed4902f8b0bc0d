"""Turns measured time series into a state space."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from takens import _core, _extras
from takens._embedding import Embedding
from takens._node import Node
from takens._parts import Objective, Proposal
from takens._prediction import SmapSweep, local_linear, mae, pearson, rmse, simplex, smap
from takens._reading import read_table
from takens._result import Result, load
from takens._series import Series
from takens._splits import Fold, expanding_folds, rolling_folds, temporal_fold
from takens._statistics import (
    autocorrelation,
    continuity,
    delta_l,
    false_neighbors,
    mutual_information,
    uzal_cost,
)
from takens._vectors import DelayVectors, Neighbors, delay_vectors, nearest_neighbors
from takens.commands.batch import BatchResult, batch
from takens.commands.ccm import CcmResult, CrossMapResult, ccm, cross_map, cross_map_matrix
from takens.commands.diagnose import DiagnoseResult, diagnose
from takens.commands.embed import EmbedResult, embed
from takens.commands.forecast import ForecastResult, forecast
from takens.commands.generate import Simulation, generate
from takens.commands.rqa import RqaResult, recurrence_matrix, rqa
from takens.commands.scan import ScanResult, scan
from takens.commands.surrogates import surrogates

if TYPE_CHECKING:
    from takens._regressor import ForecastRegressor as ForecastRegressor
    from takens._transformer import DelayEmbedding as DelayEmbedding
else:

    def __getattr__(name: str) -> Any:
        """Imports scikit-learn only for those who use it."""
        modules = {"DelayEmbedding": "_transformer", "ForecastRegressor": "_regressor"}
        if name not in modules:
            raise AttributeError(f"module 'takens' has no attribute {name!r}")
        _extras.require("sklearn", "sklearn")
        return getattr(import_module(f"takens.{modules[name]}"), name)


__version__: str = _core.version
__all__ = [
    "BatchResult",
    "CcmResult",
    "CrossMapResult",
    "DelayVectors",
    "DiagnoseResult",
    "EmbedResult",
    "Embedding",
    "Fold",
    "ForecastResult",
    "Neighbors",
    "Node",
    "Objective",
    "Proposal",
    "Result",
    "RqaResult",
    "ScanResult",
    "Series",
    "Simulation",
    "SmapSweep",
    "autocorrelation",
    "batch",
    "ccm",
    "continuity",
    "cross_map",
    "cross_map_matrix",
    "delay_vectors",
    "delta_l",
    "diagnose",
    "embed",
    "expanding_folds",
    "false_neighbors",
    "forecast",
    "generate",
    "load",
    "local_linear",
    "mae",
    "mutual_information",
    "nearest_neighbors",
    "pearson",
    "read_table",
    "recurrence_matrix",
    "rmse",
    "rolling_folds",
    "rqa",
    "scan",
    "simplex",
    "smap",
    "surrogates",
    "temporal_fold",
    "uzal_cost",
]
