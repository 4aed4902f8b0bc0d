"""What holds for the saved results of every command."""

import json

import pytest
import takens

HENON = takens.generate("henon", length=400)
RESULTS = {
    "cycles": lambda: takens.embed(HENON),
    "grid": lambda: takens.scan(HENON),
    "lower": lambda: takens.forecast(HENON, embedding="none"),
    "links": lambda: takens.ccm(HENON, embedding="none"),
    "summary": lambda: takens.rqa(HENON, embedding="none"),
    "lyapunov": lambda: takens.diagnose(HENON, embedding="none"),
    "rows": lambda: takens.batch("scan", HENON, each_column=True),
    "columns": lambda: HENON,
}


@pytest.mark.parametrize("field", RESULTS)
def test_load_names_a_missing_field(tmp_path, field):
    path = tmp_path / "saved.json"
    path.write_text(RESULTS[field]().to_json(), encoding="utf-8")
    fields = json.loads(takens.load(path).to_json())
    del fields[field]
    path.write_text(json.dumps(fields), encoding="utf-8")
    with pytest.raises(ValueError, match=f"saved.json lacks the field '{field}'"):
        takens.load(path)


@pytest.mark.parametrize("field", [field for field in RESULTS if field != "columns"])
def test_a_result_class_declares_every_field(field):
    """The reference lists the fields that are declared."""
    result = RESULTS[field]()
    declared = {"format", *takens.Result.__annotations__, *type(result).__annotations__}
    assert json.loads(result.to_json()).keys() - declared == set()
