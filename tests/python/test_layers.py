"""The rules on includes that docs/architecture.md states."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FOLDERS = re.findall(
    r"^\| `(\w+)` \|", (ROOT / "docs" / "architecture.md").read_text("utf-8"), re.MULTILINE
)


def includes(folder):
    for path in (ROOT / folder).rglob("*.[ch]pp"):
        for name in re.findall(r"^#include (\S+)", path.read_text("utf-8"), re.MULTILINE):
            yield str(path.relative_to(ROOT)), name


def test_the_page_lists_every_folder():
    assert sorted(FOLDERS) == sorted(path.name for path in (ROOT / "src").glob("*/"))


@pytest.mark.parametrize("folder", FOLDERS[:-1])
def test_a_folder_includes_none_below_it(folder):
    below = "|".join(["takens.hpp", *FOLDERS[FOLDERS.index(folder) + 1 :]])
    forbidden = re.compile(rf'["<](takens/|\.\./)*({below})[/">]')
    found = [*includes(f"src/{folder}"), *includes(f"include/takens/{folder}")]
    assert found
    assert [(path, name) for path, name in found if forbidden.match(name)] == []


def test_public_headers_need_only_the_standard_library():
    allowed = re.compile(r'<\w+>|"takens/.+"')
    assert [(path, name) for path, name in includes("include") if not allowed.fullmatch(name)] == []
