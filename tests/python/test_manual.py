"""Runs the examples of the README and of docs/, each page in a folder of its own.

`sh`, `python` and `cpp` blocks must succeed, and a `console` block must print what it shows.
A block is left out where the line above it is `<!-- not run: REASON -->`.
With TAKENS_REWRITE_DOCS=1, `console` blocks are brought up to date instead.
"""

import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import takens

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^(<!-- not run: .+? -->\n)?```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
REWRITE = bool(os.environ.get("TAKENS_REWRITE_DOCS"))


def examples(page):
    blocks = BLOCK.findall(page.read_text(encoding="utf-8"))
    return [(language, code) for left_out, language, code in blocks if not left_out]


@pytest.fixture
def frame(tmp_path, monkeypatch, program_path):
    """Enters a folder with stand-ins for the reader's data, and returns data.csv."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(program_path.parent), prepend=os.pathsep)
    Path("tests").symlink_to(ROOT / "tests")
    data = takens.generate("lorenz", length=1000, step=0.05, noise=0.01).to_frame()
    data.to_csv("data.csv", index=False)
    Path("subjects").mkdir()
    for name in "ab":
        data[["x", "z"]].to_csv(f"subjects/{name}.csv", index=False)
    months = pd.period_range(end="2020-12", periods=600, freq="M")
    pd.DataFrame({"month": months, "nino34": data["x"].to_numpy()[:600]}).to_csv(
        "enso.csv", index=False
    )
    return data


def shell(script):
    return subprocess.run(
        ["bash", "-euo", "pipefail", "-c", script], check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def transcript(shown):
    commands = re.findall(r"^\$ (.*)$", shown, re.MULTILINE)
    return "".join(f"$ {command}\n{shell(command)}" for command in commands)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_shell_and_python_examples(page, frame):
    names = {"__name__": "__main__", "takens": takens, "np": np, "frame": frame}
    for language, code in examples(page):
        if language == "sh":
            shell(code)
        elif language == "python":
            exec(compile(code, f"an example in {page.name}", "exec"), names)
        elif language == "console" and REWRITE:
            page.write_text(page.read_text("utf-8").replace(code, transcript(code)), "utf-8")
        elif language == "console":
            assert transcript(code) == code, "to accept the change, set TAKENS_REWRITE_DOCS=1"


def test_cpp_examples(frame, program_path):
    """Each block is a scope in one program, in which `series` is data.csv."""
    blocks = "".join(
        f"{{\n{code}}}\n" for page in PAGES for kind, code in examples(page) if kind == "cpp"
    )
    include = re.compile(r"^#include .*\n", re.MULTILINE)
    Path("example.cpp").write_text(
        f"#include <takens/takens.hpp>\n{''.join(include.findall(blocks))}int main() {{\n"
        f'const auto series = takens::read_table("data.csv");\n{include.sub("", blocks)}}}\n',
        encoding="utf-8",
    )
    is_built = program_path.with_name("CMakeCache.txt").exists()
    build = program_path.parent if is_built else ROOT / "build"
    subprocess.run((build / "tests" / "compile_example.txt").read_text().split(";"), check=True)
    shell("./a.out")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
    assert page == PAGES[0] or f"(docs/{page.name})" in PAGES[0].read_text("utf-8")
