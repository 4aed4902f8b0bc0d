import io

import numpy as np
import pandas as pd
import pytest
import takens


@pytest.fixture(scope="module")
def lorenz(series_folder):
    return series_folder / "lorenz_dt002.csv"


def test_gives_what_the_program_gives(program, lorenz, tmp_path):
    result = takens.scan(lorenz, columns="x", horizon=20, max_delay=200)
    saved = tmp_path / "grid.csv"
    options = ["--columns", "x", "--horizon", 20, "--max-delay", 200]
    assert result.to_json() == program("scan", lorenz, *options, "--json", "-o", saved)
    frame = pd.read_csv(io.StringIO(saved.read_text()))
    assert frame.rho.isna().any()
    pd.testing.assert_frame_equal(result.to_frame(), frame)


def test_can_be_rebuilt_from_the_parts(lorenz):
    x = pd.read_csv(lorenz).x.to_numpy()
    result = takens.scan(x, horizon=20, gap=15)
    assert (result.best.dimension, result.best.delay) == (3, 3)

    def vectors(part):
        rows = np.arange(6, len(part) - 20)
        return part[rows[:, None] - [0, 3, 6]], part[rows + 20]

    search, test = takens.temporal_fold(len(x), 0.75, gap=15)
    queries, observed = vectors(x[test])
    predicted = takens.simplex(*vectors(x[search]), queries)
    assert takens.pearson(predicted, observed) == pytest.approx(result.test.rho, abs=1e-12)
    assert takens.rmse(predicted, observed) == pytest.approx(result.test.rmse)
    assert takens.mae(queries[:, 0], observed) == pytest.approx(result.baseline.test_mae)


@pytest.mark.parametrize(
    "options",
    [{}, {"max_dimension": 1, "max_delay": 1}, {"horizon": 1, "max_delay": 40, "max_dimension": 9}],
)
def test_plots_the_grid(options, tmp_path):
    result = takens.scan({"$x^": np.sin(0.3 * np.arange(300))}, **options)
    figure = result.plot(tmp_path / "scan.svg")
    shape = result.settings.max_dimension, result.settings.max_delay
    assert figure.axes[0].images[0].get_array().shape == shape


def test_embed_reports_a_test_only_for_skill(lorenz):
    found = takens.embed(lorenz, columns="x", objective="skill", horizon=20, gap=15, trials=2)
    assert found.test.rows.tolist() == [1890, 2500]
    assert takens.embed(lorenz, columns="x", method="pecuzal").test is None
