"""Every kind of data and option that a caller may pass."""

import pickle

import numpy as np
import pandas as pd
import pytest
import takens
from numpy.testing import assert_array_equal
from takens import read_table

DIGITS = np.array([[3, 1, 4, 1, 5, 9, 2, 6], [2, 7, 1, 8, 2, 8, 1, 8]]).T
X = DIGITS[:, 0]


@pytest.mark.parametrize("dtype", ["i1", "u8", ">i4", "f2", "f4", ">f8", "g", "O", "U1"])
@pytest.mark.parametrize("order", "CF")
def test_arrays_of_any_type_and_layout(dtype, order):
    array = DIGITS.astype(dtype, order)
    array.flags.writeable = False
    assert_array_equal(read_table(array), DIGITS)
    assert_array_equal(read_table(array[::-2, ::-1]), DIGITS[::-2, ::-1])


def test_lists_are_rows_and_lists_of_arrays_are_recordings():
    assert_array_equal(read_table(DIGITS.tolist()), DIGITS)
    assert_array_equal(read_table(tuple(X.tolist()))["column1"], X)
    joined = read_table([X, X[:5]])
    assert joined.segments == [slice(0, 8), slice(8, 13)]
    assert read_table([list(X), list(X[:5])]).segments == joined.segments
    assert read_table([pd.Series(X)[:5], pd.Series(X)[5:]]).segments == [slice(0, 5), slice(5, 8)]
    keyed = pd.concat([pd.Series(X), pd.Series(X[:5])], keys=["a", "b"])
    assert (read_table(keyed).columns, read_table(keyed).segments) == (["column1"], joined.segments)
    assert read_table([joined[["column1"]]] * 2).segments[-1] == slice(21, 26)
    assert takens.delay_vectors([X, X[:5]], "column1:0,column1:3").rows.tolist() == [
        3,
        4,
        5,
        6,
        7,
        11,
        12,
    ]


@pytest.mark.parametrize(
    "data",
    [
        [3, None, 4, 1],
        np.ma.array([3, 99, 4, 1], mask=[0, 1, 0, 0]),
        pd.Series([3, None, 4, 1], dtype="Int64"),
        pd.Series([3, pd.NA, 4, 1], dtype=object),
        pd.Series([3, None, 4, 1], dtype="category"),
    ],
)
def test_missing_values(data):
    assert_array_equal(read_table(data)["column1"], [3, np.nan, 4, 1])


def test_names_are_kept():
    assert read_table(pd.Series(X, name="flow, m³/s")).columns == ["flow, m³/s"]
    assert read_table(np.rec.fromarrays(DIGITS.T, names="a,b")).columns == ["a", "b"]
    assert read_table(pd.DataFrame(DIGITS)).columns == ["0", "1"]


def test_integers_are_labels_or_else_positions_from_zero(series_folder):
    for data in DIGITS, pd.DataFrame(DIGITS, columns=["a", "b"]), read_table(DIGITS):
        assert_array_equal(read_table(data, columns=np.array([1])), DIGITS[:, [1]])
    assert_array_equal(read_table(pd.DataFrame(DIGITS, columns=[1, 0]), columns=1), DIGITS[:, [0]])
    with pytest.raises(TypeError, match="give its name"):
        read_table(series_folder / "henon.csv", columns=1)


@pytest.mark.parametrize(
    "index",
    [
        pd.date_range("2021-03-27", periods=8, freq="15min", name="when"),
        pd.date_range("2021-03-28", periods=8, freq="h", tz="Europe/Berlin", name="when"),
        pd.date_range("2021-01-01", periods=8, freq="MS", name="when") - pd.Timedelta(days=1),
        pd.date_range("2021-03-24", periods=8, tz="Europe/Berlin", name="when"),
        pd.period_range("2021-01", periods=8, freq="M", name="when"),
        pd.Index(np.arange(8) / 4, name="time"),
        pd.RangeIndex(1990, 1998, name="year"),
    ],
)
def test_vectors_carry_the_index_whichever_way_it_runs(index):
    series = pd.Series(X, index, name="x")
    for data in series, series[::-1]:
        frame = takens.delay_vectors(data, "x:0,x:2").to_frame()
        assert frame.index.equals(index[2:])
        assert frame.index.name == index.name
        assert_array_equal(frame, np.column_stack([X[2:], X[:-2]]))


@pytest.mark.parametrize("rows", [slice(None), slice(3, None), slice(None, None, 2)])
def test_vectors_line_up_with_a_plain_index(rows):
    series = pd.Series(X, name=" x")[rows]
    vectors = takens.delay_vectors(series, "x:0,x:1").to_frame()
    assert vectors["x:0"].to_dict() == series[1:].to_dict()


def test_vectors_of_prepared_data_keep_their_times_and_labels():
    hours = pd.date_range("2021-01-01", periods=8, freq="h", tz="UTC")
    series = pd.Series(X, hours, name="x")
    for data in series, read_table(series):
        frame = takens.delay_vectors(data, "x:0", every=2, difference=True).to_frame()
        assert frame["x:0"].to_dict() == series[::2].diff()[1:].to_dict()


def test_a_slice_of_a_frame_gets_no_note_on_its_index():
    frame = pd.DataFrame({"x": X, "site": "a"})[2:]
    assert takens.read_table(frame[["x"]]).notes == []
    assert takens.read_table(frame).notes == ['not used as signals: "site" (text)']


def test_series_in_a_dict_are_matched_by_their_index():
    series = pd.Series(X)
    assert_array_equal(read_table({"a": series, "b": series[::-1]}), np.column_stack([X, X]))


@pytest.mark.parametrize("index", [None, pd.date_range("2021-01-01", periods=200)])
def test_no_vector_spans_rows_that_were_dropped(index):
    whole = pd.Series(takens.generate("henon", length=200)["x"], index, name="x")
    vectors = takens.delay_vectors(whole.drop(whole.index[90:110]), "x:0,x:1")
    kept = [*range(1, 90), *range(111, 200)]
    assert_array_equal(vectors, np.column_stack([whole.iloc[kept], whole.shift().iloc[kept]]))


def test_a_series_pickles_with_its_times_gaps_and_notes():
    days = pd.date_range("2021-01-01", periods=8)
    series = read_table([pd.DataFrame({"x": X, "note": "text"}, days)] * 2)
    copy = pickle.loads(pickle.dumps(series))
    assert repr(copy) == repr(series)
    assert copy.notes == series.notes != []
    pd.testing.assert_frame_equal(copy.to_frame(), series.to_frame())
    assert list(copy.to_frame().index) == [*days, *days]


def test_generate_equals_the_program(program, tmp_path):
    path = tmp_path / "lorenz.json"
    program("generate", "lorenz", "--length", 50, "--parameters", "rho=35", "-o", path)
    made = takens.generate("lorenz", length=np.int64(50), parameters={"rho": 35})
    assert made.to_json() == path.read_text() == takens.load(path).to_json()
    assert pickle.loads(pickle.dumps(made)).to_json() == made.to_json()


@pytest.mark.parametrize(
    ("data", "options", "error", "message"),
    [
        (None, {}, TypeError, "NoneType"),
        ([], {}, ValueError, "no rows"),
        (np.zeros((5, 0)), {}, ValueError, "no rows"),
        (pd.DataFrame(), {}, ValueError, "no rows"),
        (np.zeros((3, 3, 3)), {}, ValueError, "3 dimensions"),
        (np.broadcast_to(1.0, 10**10), {}, ValueError, "limit"),
        (pd.Series(X, [5, 2, 7, 0, 3, 6, 1, 4]), {}, ValueError, "sort_index"),
        ({"\udc80": X}, {}, ValueError, "Unicode"),
        (X * 1j, {}, TypeError, "real numbers"),
        ([1, np.inf, 2], {}, ValueError, "infinite"),
        ({"a": X, "b": X[1:]}, {}, ValueError, "make the columns match"),
        ([X, DIGITS], {}, ValueError, "recordings 1 and 2"),
        ([{"a": X, "b": X[1:]}, {"a": X[1:], "b": X}], {}, ValueError, "recording 1"),
        ("no such file.csv", {}, ValueError, "cannot read"),
        (X, {}, ValueError, "the series has 8 rows"),
        (X, {"max_lag": 2.5}, TypeError, "`max_lag` is 2.5; use a whole number"),
        (X, {"max_lag": True}, TypeError, "whole number"),
        (X, {"max_lag": 10**20}, ValueError, "out of range"),
        (X, {"seed": -1}, ValueError, "out of range"),
        (X, {"threads": -1}, ValueError, "`threads`"),
        (X, {"detrend": "yes"}, TypeError, "True or False"),
        (X, {"method": "best"}, ValueError, "pecuzal"),
        (X, {"maxlag": 3}, TypeError, "no option `maxlag`"),
        (X, {"columns": 1}, ValueError, "no column 1"),
        (X, {"embedding": [0, 9]}, TypeError, "not a coordinate"),
        (X, {"embedding": [("column1", 0.5)]}, ValueError, "not an embedding"),
        (X, {"embedding": 3}, TypeError, "x:0,x:9"),
    ],
)
def test_bad_input(data, options, error, message):
    with pytest.raises(error, match=message):
        takens.embed(data, **options)
