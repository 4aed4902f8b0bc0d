import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV, TimeSeriesSplit, cross_val_score
from takens import ForecastRegressor
from takens.commands.forecast import forecast


def henon(rows):
    x = [0.1, 0.1]
    while len(x) < rows:
        x.append(1 - 1.4 * x[-1] ** 2 + 0.3 * x[-2])
    return np.array(x)


def test_continues_the_index_of_a_series():
    values = 10 + np.sin(np.arange(203) / 4)
    days = pd.date_range("2020-01-01", periods=203, name="day")
    frame = forecast(pd.Series(values, days)[:200], steps=3).to_frame()
    assert list(pd.to_datetime(frame["day"])) == list(days[200:])
    np.testing.assert_allclose(frame["forecast"], values[200:], atol=1e-6)


@pytest.mark.parametrize(("model", "steps", "panels"), [("auto", 1, 2), ("smap", 60, 4)])
def test_plots_the_forecast(model, steps, panels, tmp_path):
    series = pd.Series(henon(150), pd.date_range("2020-01-01", periods=150, tz="UTC"), name="$x")
    result = forecast(series, model=model, steps=steps)
    figure = result.plot(tmp_path / "forecast.png")
    assert len(figure.axes) == panels
    np.testing.assert_array_equal(figure.axes[0].lines[1].get_ydata(), result.forecast)


def test_legend_stays_above_the_curves(tmp_path):
    axes = forecast({"x": henon(300)}, steps=40).plot(tmp_path / "forecast.png").axes[1]
    box = axes.get_legend().get_window_extent().transformed(axes.transData.inverted())
    assert box.y0 > max(np.nanmax(line.get_ydata()) for line in axes.lines)


def test_regressor_forecasts_a_column_from_earlier_rows_only():
    frame = pd.DataFrame({"level": henon(1100)})
    fitted = pickle.loads(pickle.dumps(ForecastRegressor(steps=2).fit(frame[:1000])))
    predicted = fitted.predict(frame[1000:])
    np.testing.assert_allclose(predicted[10:-2], frame["level"][1012:], atol=0.05)
    np.testing.assert_array_equal(fitted.predict(frame[1000:1050]), predicted[:50])
    np.testing.assert_array_equal(fitted.forecast(frame[:1000]), fitted.result_.forecast)


def test_regressor_passes_over_holes_and_outliers_as_forecast_does():
    x = henon(1100)
    flawed = x.copy()
    flawed[[200, 1030]] = 20
    flawed[[998, 1050, 1070]] = np.nan
    flawed = flawed[:, None]
    fitted = ForecastRegressor(steps=2).fit(flawed[:1000])
    with pytest.warns(UserWarning, match="left out 1 lone value"):
        np.testing.assert_array_equal(fitted.forecast(flawed[:1000]), fitted.result_.forecast)
    with pytest.warns(UserWarning, match="left out"):
        np.testing.assert_allclose(fitted.predict(flawed[1000:])[10:-2], x[1012:], atol=0.1)


def test_regressor_learns_any_y():
    x = henon(600)
    windows = np.column_stack([x[:-1], x[1:]])
    y = np.sin(2 * windows[:, 0]) * windows[:, 1]
    assert min(cross_val_score(ForecastRegressor(), windows, y, cv=TimeSeriesSplit(2))) > 0.99


def test_regressor_is_tuned_by_scikit_learn():
    x = henon(600)
    grid = {"embedding": ["x0:0,x0:7", "x0:0,x0:1"], "model": ["linear", "local-linear"]}
    search = GridSearchCV(ForecastRegressor(target=0), grid, cv=TimeSeriesSplit(2))
    search.fit(x[:-1, None], x[1:])
    assert search.best_params_ == {"embedding": "x0:0,x0:1", "model": "local-linear"}
