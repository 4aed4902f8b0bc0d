import json
import os
from pathlib import Path

import numpy as np
import pytest
import takens
from matplotlib.text import Text
from takens.commands.ccm import ccm, cross_map, cross_map_matrix
from takens.commands.surrogates import surrogates


@pytest.fixture(scope="module")
def maps():
    return takens.generate("logistic", length=800, parameters={"ry": 3.7, "y_to_x": 0})


def test_the_program_gives_the_same_result(program, series_folder, tmp_path):
    path = series_folder / "logistic_pair.csv"
    result = ccm(path, rows="1:600")
    program("ccm", path, "--rows", "1:600", "-o", tmp_path / "links.json")
    assert takens.load(tmp_path / "links.json") == result
    program("ccm", path, "--rows", "1:600", "-o", tmp_path / "links.csv")
    assert (tmp_path / "links.csv").read_text().split()[0] == ",".join(result.to_frame())


def test_a_link_is_found_by_its_names(maps):
    result = ccm(maps, effects="y")
    assert result.link("x", "y").causal is True
    with pytest.raises(KeyError, match="no link"):
        result.link("y", "x")


def test_the_figure_of_a_pair_shows_its_verdicts_and_curves(maps):
    result = ccm({"$x": maps["x"], "y$": maps["y"]})
    figure = result.plot()
    figure.canvas.draw()
    convergence, sweep = figure.axes[2:]
    assert convergence.get_title("left").startswith(r"\$x drives y\$")
    np.testing.assert_array_equal(
        convergence.lines[0].get_ydata(), result.links[1].convergence.mean
    )
    halves = np.concatenate([line.get_ydata() for line in sweep.lines[1:3]])
    np.testing.assert_array_equal(halves, result.links[1].sweep.rho)


def test_a_long_verdict_stays_inside_the_figure(maps):
    figure = ccm({"sea_surface_temperature": maps["x"], "a_copy_of_it": maps["x"]}).plot()
    figure.canvas.draw()
    titles = [text for text in figure.findobj(Text) if "undetermined" in text.get_text()]
    assert [figure.bbox.contains(*text.get_window_extent().max) for text in titles] == [True, True]


def test_the_matrix_marks_what_drives(maps):
    noise = np.random.default_rng(0).normal(size=(5, 800))
    result = ccm({"x": maps["x"], "y": maps["y"], **dict(zip("abcde", noise, strict=True))})
    axes = result.plot().axes[0]
    assert axes.images[0].get_array()[0, 1] == result.link("x", "y").rho
    assert axes.lines[0].get_xydata().tolist() == [[1, 0]]
    with pytest.raises(ValueError, match="no curves"):
        result.plot(kind="links")


def test_one_cross_map_is_a_cell_of_the_matrix(maps):
    one = cross_map(maps, embedding="y:0,y:1", target="x", lag=-1, theiler=2, samples=5)
    matrix = cross_map_matrix(maps, dimension=2, lag=-1, theiler=2)
    assert matrix[1, 0] == pytest.approx(one.rho, abs=1e-12)
    assert json.loads(one.to_json())["command"] == "cross_map"
    assert one.to_frame()["mean"].iloc[-1] == one.rho
    assert len(one.plot().axes) == 3


def test_a_cross_map_shows_the_curves_that_it_has(maps):
    options = {"embedding": "y:0,y:1", "target": "x"}
    swept = cross_map(maps, **options, lags=[-1, 0])
    assert swept.convergence is None
    assert len(swept.plot().axes) == 1
    assert swept.to_frame()["rho"].iloc[-1] == swept.rho
    assert len(cross_map(maps, **options, curves="prefix").to_frame()) == 46
    bare = cross_map(maps, **options, curves="none")
    assert bare.to_frame()["rho"].tolist() == [swept.rho]
    with pytest.raises(ValueError, match="no curves"):
        bare.plot()


def test_surrogates_keep_the_spectrum_at_a_prime_length():
    values = np.random.default_rng(0).normal(size=10_007).cumsum()
    drawn = surrogates(values, method="phase", count=3)
    assert drawn.shape == (3, 10_007)
    np.testing.assert_allclose(abs(np.fft.rfft(drawn[2])), abs(np.fft.rfft(values)), rtol=1e-7)
    with pytest.raises(ValueError, match="choose one"):
        surrogates({"a": values, "b": -values})


@pytest.mark.skipif("TAKENS_RECORDINGS" not in os.environ, reason="needs the recordings")
def test_uncoupled_oscillators_have_no_link():
    path = Path(os.environ["TAKENS_RECORDINGS"]) / "electrochemical_pair_uncoupled.csv"
    assert [link.causal for link in ccm(path).links] == [False, False]
