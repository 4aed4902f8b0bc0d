"""Dates, against pandas."""

import numpy as np
import pandas as pd
import pytest
import takens


@pytest.mark.parametrize(("step", "frequency"), [("1month", "MS"), ("1year", "YS")])
def test_resampling_to_months_lands_on_the_calendar(step, frequency):
    days = pd.date_range("1990-01-01", "2020-01-01")
    series = takens.read_table(pd.Series(np.sin(np.arange(len(days)) / 100), days), resample=step)
    starts = pd.date_range(days[0], days[-1], freq=frequency)
    assert list(pd.to_datetime(series.times)) == list(starts)
    np.testing.assert_allclose(np.asarray(series)[:, 0], np.sin((starts - days[0]).days / 100))


@pytest.mark.parametrize("order", ["dmy", "mdy", "ymd"])
def test_date_order_settles_dates_of_two_digit_years(order):
    days = pd.date_range("2003-02-01", periods=11)
    text = days.strftime("/".join(f"%{part}" for part in order))
    series = takens.read_table({"date": list(text), "x": np.sin(range(11))}, date_order=order)
    assert list(pd.to_datetime(series.times)) == list(days)
