import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from takens.commands.rqa import recurrence_matrix, rqa

METRICS = {"euclidean": "euclidean", "max": "chebyshev", "manhattan": "cityblock"}


@settings(deadline=None, derandomize=True, max_examples=30)
@given(st.integers(0, 999), st.sampled_from(list(METRICS)), st.integers(0, 5), st.booleans())
def test_the_sparse_matrix_equals_a_plain_one(seed, metric, theiler, crossed):
    x, y = np.random.default_rng(seed).standard_normal((2, 90))
    x[40] = np.nan
    first, second = (np.column_stack([each[3:], each[:-3]]) for each in (x, y if crossed else x))
    rows = np.arange(len(first))
    plain = (cdist(first, second, METRICS[metric]) <= 0.8) & (abs(rows[:, None] - rows) > theiler)
    plain &= np.outer(np.isfinite(first).all(axis=1), np.isfinite(second).all(axis=1))
    matrix = recurrence_matrix(
        {"x": x, "y": y},
        embedding="x:0,x:3",
        cross=[("y", 0), ("y", 3)] if crossed else None,
        threshold=0.8,
        metric=metric,
        theiler=theiler,
    )
    np.testing.assert_array_equal(matrix.toarray(), plain)


def test_the_result_and_its_table_are_the_programs(program, series_folder, tmp_path):
    path, table = series_folder / "henon.csv", tmp_path / "windows.csv"
    result = rqa(path, embedding="none", theiler="none", window=1000, transitivity=False)
    flags = ["--embedding=none", "--theiler=none", "--window=1000", "--transitivity=no"]
    assert program("rqa", path, *flags, "--json", "-o", table) == result.to_json()
    written = pd.read_csv(table)
    pd.testing.assert_frame_equal(result.to_frame(), written, check_dtype=False)


@pytest.mark.parametrize("options", [{}, {"window": 100}, {"cross": "y:0"}, {"threshold": 0}])
def test_the_picture_shows_the_density_of_the_matrix(options):
    data = dict(zip("xy", np.random.default_rng(0).standard_normal((2, 300)), strict=True))
    figure = rqa(data, embedding="x:0", pixels=100, **options).plot()
    figure.canvas.draw()
    plotted = {name: value for name, value in options.items() if name != "window"}
    matrix = recurrence_matrix(data, embedding="x:0", **plotted).toarray()
    density = matrix.reshape(100, 3, 100, 3).mean(axis=(1, 3))
    np.testing.assert_allclose(figure.axes[0].images[0].get_array(), density.T)
