import json
import pickle

import numpy as np
import pandas as pd
import pytest
import takens


def test_json_equals_the_programs(program, series_folder):
    path = series_folder / "lorenz_dt002.csv"
    expected = program("embed", path, "--columns", "x", "--method", "pecuzal", "--json")
    frame = pd.DataFrame(np.genfromtxt(path, delimiter=",", names=True))
    for data in (path, frame):
        assert takens.embed(data, columns="x", method="pecuzal").to_json() == expected


def test_result_survives_saving_and_pickling(program, series_folder, tmp_path):
    path = series_folder / "henon.csv"
    found = takens.embed(path, method="pecuzal")
    program("embed", path, "--method", "pecuzal", "-o", tmp_path / "found.json")
    program("embed", path, "--method", "pecuzal", "-o", tmp_path / "found.csv")
    loaded = takens.load(tmp_path / "found.json")
    assert isinstance(loaded, takens.EmbedResult)
    assert loaded == found == pickle.loads(pickle.dumps(found))
    table = pd.read_csv(tmp_path / "found.csv")
    pd.testing.assert_frame_equal(loaded.to_frame(), table, check_dtype=False)


@pytest.mark.parametrize(
    "options",
    [
        {"method": "beam", "width": 2, "objective": "fnn", "preselect": "mi", "max_lag": 30},
        {"objective": "prediction", "model": "local-linear", "trials": 3, "seed": 2**63},
        {"method": "kennel", "delay_from": "acf-minimum", "every": 2, "ratio": 12.5},
        {"method": "cao", "max_lag": 3},
        {"method": "garcia", "max_lag": 20, "rows": "1:1000"},
        {"embedding": "x:0,y:4", "objective": "kl", "horizon": 2},
    ],
)
def test_options_act_as_the_programs_do(program, series_folder, options):
    path = series_folder / "lorenz_dt002.csv"
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    expected = program("embed", path, "--columns=x", "--json", *flags)
    assert takens.embed(path, columns=["x"], **options).to_json() == expected


def test_an_embedding_in_any_form_gets_the_loss_of_its_search(tmp_path):
    lorenz = takens.generate("lorenz", length=2000)[["x"]]
    found = takens.embed(lorenz, method="mcdts", trials=5)
    path = tmp_path / "found.json"
    path.write_text(found.to_json())
    pairs = [(each.column, each.lag) for each in found.embedding]
    for form in found, found.embedding, str(found.embedding), pairs, path:
        assert takens.embed(lorenz, embedding=form).loss == pytest.approx(found.loss, rel=1e-12)
    second = found.runners_up[0]
    assert takens.embed(lorenz, embedding=second).loss == pytest.approx(second.loss, rel=1e-12)


def test_fields_are_arrays_with_nan_for_null():
    x = takens.generate("lorenz", length=2000)["x"]
    found = takens.embed([x[:1000], x[1000:]], method="cao")
    assert found.attractor.shape[0] == 3
    assert np.isnan(found.attractor).sum(axis=1).tolist() == [1, 1, 1]
    assert found.curves[0].values is found.curves[0]["values"]
    assert found.embedding == json.loads(found.to_json())["embedding"]
    assert str(found.embedding) in repr(found)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x,y\n1,2\n", "not a saved result"),
        ("[1]", "not a saved result"),
        ('{"format": 2, "command": "embed"}', "later release"),
        ('{"format": 1, "command": "other"}', "unknown command 'other'"),
    ],
)
def test_load_refuses_other_files(tmp_path, text, message):
    (tmp_path / "other.json").write_text(text)
    with pytest.raises(ValueError, match=message):
        takens.load(tmp_path / "other.json")
