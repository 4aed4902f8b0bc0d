"""The scripts in examples/paper, at tiny sizes and on simulated data."""

import runpy
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import takens
from matplotlib.image import imread

FOLDER = Path(__file__).parents[2] / "examples" / "paper"


@pytest.fixture
def run(monkeypatch, tmp_path):
    """Runs a script as a program, checks its figure, and returns its table and its items."""
    monkeypatch.syspath_prepend(FOLDER)

    def run_script(name, options, *more):
        words = [name, *map(str, more), *options.split(), "--out", str(tmp_path)]
        monkeypatch.setattr(sys, "argv", words)
        runpy.run_path(str(FOLDER / f"{name}.py"), run_name="__main__")
        assert imread(tmp_path / f"{name}.png").std() > 0
        return [pd.read_csv(tmp_path / f"{name}{end}.csv") for end in ("", "_items")]

    return run_script


@pytest.fixture
def driven_maps(tmp_path):
    """Logistic maps under the combustor's names: pressure drives heat release, and not back."""
    maps = takens.generate("logistic", length=1800, parameters={"ry": 3.7, "y_to_x": 0})
    path = tmp_path / "maps.csv"
    pd.DataFrame({"pressure": maps["x"], "heat_release": maps["y"]}).to_csv(path, index=False)
    return path


def test_lorenz96_embeddings_share_most_recurrences_with_the_true_state(run):
    table, items = run("lorenz96", "--forcings 1 --trials 1 --trials-several 1 --length 600")
    assert len(table) == 11
    assert items["JRRF"].between(0.4, 1).all()  # unrelated states would share 0.05


def test_henon_forecasts_last_longest_on_the_true_delays_and_without_noise(run):
    table, items = run("henon", "--runs 1 --trials 1 --trials-several 1 --length 600")
    assert len(table) == 2 * 19
    clean = items[items["noise"] == 0].set_index("method")
    assert clean.loc["MCDTS-R-MSE", "embedding"] == "x:0,x:1"
    steps = table.set_index(["method", "noise"])["steps"]
    assert steps["auto forecast", 0] > steps["MCDTS-R-MSE", 0] > steps["Cao", 0]
    assert steps["auto forecast", 0] > steps["auto forecast", 0.03]


def test_cenogrid_compares_each_step_with_the_row_that_it_forecasts(run, tmp_path):
    phase = np.arange(400) * 2 * np.pi / 17
    wave = np.sin(phase) + np.random.default_rng(1).normal(0, 0.001, 400)
    pd.DataFrame({"d13c": wave, "d18o": np.cos(phase)}).to_csv(tmp_path / "wave.csv", index=False)
    methods = ["--methods", "MCDTS-R-MSE", "auto forecast (m)", "persistence"]
    table, items = run("cenogrid", "--origins 17", tmp_path / "wave.csv", *methods)
    errors = table.set_index("method")
    assert (errors.drop("persistence") < 0.01).all(axis=None)
    mean_change = np.abs(np.diff(wave)[373:390]).mean() / wave[-373:].std(ddof=1)
    assert errors.loc["persistence", "e(1)"] == pytest.approx(mean_change)
    assert (items["origin"].min(), items["origin"].max()) == (374, 390)


def test_combustion_finds_the_driver_also_on_held_out_rows(run, driven_maps):
    table, _ = run("combustion", "--windows 1 --trials 1 --length 600", driven_maps)
    table = table.set_index(["link", "method"])
    true, false = table.loc["pressure → heat_release"], table.loc["heat_release → pressure"]
    for method in ("MCDTS-R-CCM", "auto ccm"):
        assert true.loc[method, "held_out_rho"] > 0.7
        assert abs(false.loc[method, "held_out_rho"]) < 0.3
    assert (true.loc["auto ccm", "drives"], false.loc["auto ccm", "drives"]) == (1, 0)


def test_a_window_outside_the_record_is_refused(run, driven_maps, tmp_path, capsys):
    (tmp_path / "starts.csv").write_text("first\n1202\n")
    with pytest.raises(SystemExit):
        run("combustion", "--length 600", driven_maps, "--starts", tmp_path / "starts.csv", "first")
    assert "from 1 to 1201" in capsys.readouterr().err


def test_a_scheduler_gives_the_same_items(run):
    distributed = pytest.importorskip("distributed")
    options = "--runs 2 --length 600 --methods PECUZAL MCDTS-R-MSE"
    _, here = run("henon", options)
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        _, there = run("henon", f"{options} --scheduler {cluster.scheduler_address}")
        assert cluster.scheduler.n_tasks == len(here)
    pd.testing.assert_frame_equal(there, here, check_exact=True)
