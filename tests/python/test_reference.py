"""Checks that docs/reference.md is current. With TAKENS_REWRITE_DOCS=1, makes it so."""

import inspect
import os
from pathlib import Path

import takens
from takens import _core

PAGE = Path(__file__).parents[2] / "docs" / "reference.md"
MARK = "<!-- The rest is written by tests/python/test_reference.py. -->\n"
ANALYSES = ["embed", "scan", "forecast", "ccm", "rqa", "diagnose"]


def first_line(thing):
    return inspect.getdoc(thing).partition("\n")[0]


def option_table(options):
    lines = ["| Option | Meaning |", "|---|---|"]
    for name, (meaning, default) in options.items():
        if default is not None and default is not False:
            meaning += f" (default: {default})"
        lines.append(f"| `--{name.replace('_', '-')}` | {meaning} |")
    return "\n".join(lines)


def sections():
    options = _core.options
    shared = {
        name: entry
        for name, entry in options["embed"].items()
        if all(options[command].get(name) == entry for command in ANALYSES)
    }
    yield from ["## Reading and preparing", "Every analysis takes these; see [data](data.md)."]
    yield option_table(options["reading"] | shared)
    for command in [*ANALYSES, "generate", "batch"]:
        function = getattr(takens, command)
        yield from [f"## {command}", f"{first_line(function)} See [{command}]({command}.md)."]
        yield option_table({k: v for k, v in options[command].items() if k not in shared})
        if result := getattr(takens, f"{command.capitalize()}Result", None):
            fields = ", ".join(f"`{name}`" for name in inspect.get_annotations(result))
            yield f"Fields of the result: {fields}."
    yield "## More in Python"
    lines = ["| Name | Does |", "|---|---|"]
    for name in [*takens.__all__, "DelayEmbedding", "ForecastRegressor"]:
        if name not in [*ANALYSES, "generate", "batch"] and not name.endswith("Result"):
            lines.append(f"| `{name}` | {first_line(getattr(takens, name))} |")
    yield "\n".join(lines)


def test_the_reference_is_current():
    by_hand, _, written = PAGE.read_text("utf-8").partition(MARK)
    current = "".join(f"\n{section}\n" for section in sections())
    if os.environ.get("TAKENS_REWRITE_DOCS"):
        PAGE.write_text(by_hand + MARK + current, "utf-8")
    else:
        assert written == current, "to accept the change, set TAKENS_REWRITE_DOCS=1"
