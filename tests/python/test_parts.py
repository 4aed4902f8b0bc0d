"""Objectives and preselections written in Python."""

import time

import numpy as np
import pytest
import takens
from numpy.testing import assert_allclose, assert_array_equal

HENON = takens.generate("henon", length=400, noise=0.02)
SMALL = {"columns": "x", "max_lag": 5, "theiler": 2}


def forecast_error(node):
    rows, neighbors = node.neighbors(k=2, ahead=1)
    x = node.signal("x")
    return np.sqrt(np.mean((x[rows + 1] - x[neighbors + 1].mean(axis=1)) ** 2))


def test_an_objective_finds_what_its_built_in_twin_finds():
    own = takens.embed(HENON, objective=forecast_error, preselect="range", **SMALL)
    built_in = takens.embed(HENON, objective="prediction", neighbors=2, preselect="range", **SMALL)
    assert own.embedding == built_in.embedding
    assert own.loss == pytest.approx(built_in.loss, rel=1e-12)
    assert own.settings.objective == "forecast_error"
    assert takens.embed(HENON, embedding=own, objective=forecast_error, **SMALL).loss == own.loss


@pytest.mark.parametrize("forward", [False, True])
def test_parents_and_children_show_their_vectors_and_neighbors(forward):
    class Checking(takens.Objective):
        depends_on_path = True

        def allows(self, column):
            return column == "x"

        def loss(self, node):
            rows, neighbors = node.neighbors(k=2)
            assert_array_equal(rows, node.rows())
            delay = node.path[-1][1]
            x = (HENON["x"] - HENON["x"].mean()) / HENON["x"].std(ddof=1)
            vectors = node.vectors()
            assert_allclose(vectors[:, -1], x[rows + delay if forward else rows - delay])
            distances = np.linalg.norm(vectors[:, None] - vectors, axis=-1)
            distances[abs(np.subtract.outer(rows, rows)) <= node.theiler] = np.inf
            assert_array_equal(neighbors, rows[distances.argsort()[:, :2]])
            return -delay

        def child_losses(self, parent, parent_loss, children):
            assert self.loss(parent) == parent_loss
            return [self.loss(child) for child in reversed(children)][::-1]

    objective = Checking()
    objective.forward = forward
    found = takens.embed(
        HENON, method="pecuzal", objective=objective, preselect="range", max_lag=40, max_dimension=2
    )
    assert str(found.embedding) == ("x:40,x:0" if forward else "x:0,x:40")
    assert found.candidates == 40


def test_a_preselection_limits_the_delays_and_its_curve_is_kept():
    def even(parent, column):
        rows, _ = parent.neighbors()
        assert rows.max() + parent.offset(parent.max_lag) < len(parent.signal(column))
        return takens.Proposal(np.arange(0, parent.max_lag + 1, 2), [1, 0] * 3)

    found = takens.embed(takens.generate("lorenz", length=1000), preselect=even, **SMALL)
    assert len(found.embedding) > 1
    assert {cycle.delay % 2 for cycle in found.cycles} == {0}
    assert found.cycles[0].curves[0].values.tolist() == [1, 0] * 3


@pytest.mark.parametrize("option", ["objective", "preselect"])
@pytest.mark.parametrize("error", [KeyError("mine"), KeyboardInterrupt()])
def test_exceptions_come_back_intact(option, error):
    def failing(*_):
        raise error

    with pytest.raises(type(error)) as caught:
        takens.embed(HENON, **{option: failing}, **SMALL)
    assert caught.value is error
    assert caught.traceback[-1].name == "failing"


@pytest.mark.parametrize(
    ("parts", "error", "message"),
    [
        ({"objective": lambda node: None}, TypeError, "give a number"),
        ({"objective": lambda node: node.vectors()}, TypeError, "give a number"),
        ({"objective": lambda node: -np.inf}, ValueError, "-inf"),
        ({"objective": lambda node: np.nan}, ValueError, "too few rows to score"),
        ({"objective": lambda node: node.neighbors(k=0)}, ValueError, "`k`"),
        ({"objective": lambda node: node.rows(ahead=-1)}, ValueError, "`ahead`"),
        ({"preselect": lambda node, column: [6]}, ValueError, "outside 0 .. 5"),
        ({"preselect": lambda node, column: [1.5]}, TypeError, "integer"),
        ({"preselect": lambda node, column: None}, TypeError, "list of delays"),
    ],
)
def test_bad_answers_are_refused(parts, error, message):
    with pytest.raises(error, match=message):
        takens.embed(HENON, **parts, **SMALL)


def test_a_node_that_was_kept_refuses_work():
    kept = []
    takens.embed(HENON, objective=lambda node: kept.append(node) or 0, **SMALL)
    with pytest.raises(ValueError, match="left this node"):
        kept[-1].neighbors()


def test_a_time_limit_that_passes_inside_an_objective_gives_the_best_so_far():
    def slow(node):
        if len(node.path) > 1:
            time.sleep(0.2)
        return forecast_error(node)

    found = takens.embed(HENON, objective=slow, preselect="range", time_limit=0.1, **SMALL)
    assert found.stop_reason == "time_limit"
