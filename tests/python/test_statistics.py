"""Each statistic against stored values of the Julia packages, or against its definition."""

import json
from pathlib import Path

import numpy as np
import pytest
import takens
from numpy.testing import assert_allclose, assert_array_equal

DATA = Path(__file__).parents[1] / "data"


def stored(name):
    return json.loads((DATA / "julia" / f"{name}.json").read_text())


def series_of(case):
    path = DATA / "series" / case["input"]
    return takens.read_table(path, columns=case["columns"], rows=f"1:{case['rows']}")


def embedding_of(case, series, delays):
    """The stored delays point forward."""
    pairs = zip(series, delays, strict=True)
    return [(case["columns"][column], max(delays) - delay) for column, delay in pairs]


def test_uzal_cost():
    for case in stored("uzal_cost"):
        embedding = embedding_of(case, case["series"], case["delays"])
        options = {"max_lag": case["Tw"], "neighbors": case["K"], "theiler": case["theiler"]}
        value = takens.uzal_cost(series_of(case), embedding, **options)
        assert value == pytest.approx(case["output"]["L"], abs=1e-9)


def test_delta_l():
    for case in stored("delta_L"):
        series = [*case["parent_series"], case["child_series"]]
        embedding = embedding_of(case, series, [*case["parent_delays"], case["child_delay"]])
        options = {"max_lag": case["Tw"], "neighbors": case["K"], "theiler": case["theiler"]}
        value = takens.delta_l(series_of(case), embedding, **options)
        assert value == pytest.approx(case["output"]["delta_L"], abs=1e-9)


def test_continuity():
    for case in stored("continuity"):
        series = series_of(case)
        embedding = embedding_of(case, case["parent_series"], case["parent_delays"])
        options = {"max_lag": case["delay_range"][1], "theiler": case["theiler"], "forward": True}
        for column, curve in zip(case["columns"], case["output"]["epsilon_star"], strict=True):
            found = takens.continuity(series, embedding, candidate=column, **options)
            assert_allclose(found, curve, rtol=0, atol=1e-9)


def test_continuity_into_the_past_is_that_of_the_reversed_series_onward():
    x = takens.generate("lorenz", length=1000)["x"]
    options = {"max_lag": 30, "theiler": 10}
    onward = takens.continuity({"x": x[::-1]}, "x:0,x:7", forward=True, **options)
    assert_allclose(takens.continuity({"x": x}, "x:0,x:7", **options), onward)


def test_false_neighbors_is_the_loss_of_the_objective_fnn():
    henon = takens.generate("henon", length=1000)
    scored = takens.embed(henon, embedding="x:0,x:1,x:2", objective="fnn")
    assert takens.false_neighbors(henon, scored) == scored.loss


def test_autocorrelation():
    x = np.random.default_rng(1).normal(size=300).cumsum()
    products = np.correlate(x - x.mean(), x - x.mean(), "full")[299:]
    assert_allclose(takens.autocorrelation(x), products[:101] / products[0], atol=1e-12)


def test_mutual_information_of_a_repeating_pattern():
    # Pairs one step apart are independent, and those two apart determine each other.
    curve = takens.mutual_information([0, 0, 1, 1] * 500, max_lag=2)
    assert_allclose(curve, [1, 0, 1], atol=1e-5)


@pytest.mark.parametrize("standardize", [False, True])
def test_neighbors_equal_brute_force(standardize):
    points = np.random.default_rng(2).normal(size=(200, 2)) * [1, 50]
    found = takens.nearest_neighbors(points, neighbors=3, theiler=4, standardize=standardize)
    scaled = points / points.std(axis=0, ddof=1) if standardize else points
    distances = np.linalg.norm(scaled[:, None] - scaled, axis=-1)
    distances[abs(np.subtract.outer(found.rows, found.rows)) <= 4] = np.inf
    assert_array_equal(found.neighbors, distances.argsort()[:, :3])
    assert_allclose(found.distances, np.sort(distances)[:, :3])


def test_the_theiler_window_is_that_of_embed():
    lorenz = takens.generate("lorenz", length=2000)
    found = takens.nearest_neighbors(lorenz, "x:0,x:9")
    assert found.theiler == takens.embed(lorenz, embedding="x:0,x:9").settings.theiler
    assert found.rows[0] == 9
    assert abs(found.neighbors[:, 0] - found.rows).min() > found.theiler


@pytest.mark.parametrize("lag", [499, 2**31 - 1])
@pytest.mark.parametrize(
    "name", ["continuity", "uzal_cost", "delta_l", "false_neighbors", "nearest_neighbors"]
)
def test_lags_that_leave_no_vectors_are_refused(name, lag):
    with pytest.raises(ValueError, match=r"too few|rows|max_lag"):
        getattr(takens, name)(takens.generate("henon", length=500), [("x", 0), ("x", lag)])


def test_a_curve_is_of_one_column():
    with pytest.raises(ValueError, match="choose one with `columns`"):
        takens.autocorrelation(takens.generate("henon"))
