import numpy as np
import pandas as pd
import pytest
import takens
from takens.commands.diagnose import diagnose


def test_gives_what_the_program_gives(program, series_folder, tmp_path):
    henon = series_folder / "henon.csv"
    result = diagnose(henon, columns="x", surrogates=19, lyapunov_region=(2, 6))
    options = ["--columns", "x", "--surrogates", 19, "--lyapunov-region", "2,6"]
    saved = tmp_path / "row.csv"
    assert result.to_json() == program("diagnose", henon, *options, "--json", "-o", saved)
    pd.testing.assert_frame_equal(result.to_frame(), pd.read_csv(saved))

    exponent = result.lyapunov
    assert exponent.per_time is None
    assert exponent.value * (1 - exponent.hidden_by_noise) == pytest.approx(
        np.polyfit(range(2, 7), exponent.log_distance[2:7], 1)[0]
    )


def test_gives_the_exponent_per_unit_of_time():
    found = diagnose(takens.generate("lorenz", step=0.05), columns="x", only="lyapunov")
    assert found.lyapunov.per_time == pytest.approx(0.906, rel=0.1)
    assert found.chaotic is None
    assert found.nonlinear.p_value is None


@pytest.mark.parametrize(
    ("values", "options", "title"),
    [
        (takens.generate("henon", length=2000)["x"], {}, "Exponent 0.4"),
        (np.random.default_rng(1).normal(size=100), {}, "Exponent: none"),
        (np.arange(300) % 7, {}, "Exponent: none"),
        (np.sin(np.arange(300)), {"theiler": 1000}, ""),
        (np.sin(np.arange(300)), {"only": "dimension"}, ""),
    ],
)
def test_plots_whatever_was_found(values, options, title, tmp_path):
    result = diagnose({"$x^": values}, surrogates=19, **options)
    figure = result.plot(tmp_path / "diagnosis.svg")
    assert figure.axes[1].get_title("left")[: len(title) or None] == title
