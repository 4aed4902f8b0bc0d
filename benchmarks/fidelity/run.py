"""Print each method's share of the attainable fidelity: mean, worst, and mean dimension.

Usage: run.py [METHOD ...]. With one method, every case is listed too.
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path

import held_out
import numpy as np
import takens
from case import ROWS, Array, Case, Coordinates

HERE = Path(__file__).parent


def embedded(observed: Array, **options: str) -> Coordinates:
    """Columns are named by their position, so that the answer can be read back."""
    found = takens.embed({str(index): values for index, values in enumerate(observed.T)}, **options)
    return [(int(each.column), each.lag) for each in found.embedding]


def beside_noise(observed: Array) -> Coordinates:
    noise = np.random.default_rng(2).standard_normal((ROWS, 1))
    return embedded(np.hstack([observed, noise]))


METHODS: dict[str, Callable[[Array], Coordinates]] = {
    "auto": embedded,
    "auto+noise": beside_noise,
    "pecuzal": lambda observed: embedded(observed, method="pecuzal"),
    "mcdts-uzal": lambda observed: embedded(observed, objective="uzal"),
    "mcdts-fnn": lambda observed: embedded(observed, objective="fnn"),
    "cao": lambda observed: embedded(observed[:, :1], method="cao"),
}


def case_sets() -> dict[str, list[Case]]:
    states = np.load(HERE / "development.npz")
    sets: dict[str, list[Case]] = {}
    for each in json.loads((HERE / "development.json").read_text()):
        truth = states[each["system"]].astype(float)
        case = Case(each["system"], truth, each["columns"], each["noise"], each["ceiling"])
        sets.setdefault(each["set"], []).append(case)
    sets["held out"] = held_out.cases()
    for case in sets["held out"]:
        case.known_ceiling = case.ceiling()
    return sets


def cell(cases: list[Case], method: str, listed: bool) -> str:
    shares, dimensions = [], []
    for case in cases:
        coordinates = METHODS[method](case.observed)
        # The added column of noise, if it is used, counts against the method.
        usable = all(column < len(case.columns) for column, _ in coordinates)
        shares.append(case.fidelity(coordinates) / case.ceiling() if usable else 0.0)
        dimensions.append(len(coordinates))
        if listed:
            print(f"{case.name}: {shares[-1]:.3f} with {dimensions[-1]}", file=sys.stderr)
    return f"{np.mean(shares):.3f} / {min(shares):.2f} / {np.mean(dimensions):.1f}"


def main() -> None:
    methods = sys.argv[1:] or list(METHODS)
    sets = case_sets()
    print("| Method |", " | ".join(f"{name} ({len(cases)})" for name, cases in sets.items()), "|")
    print("|---" * (len(sets) + 1) + "|")
    for method in methods:
        cells = [cell(cases, method, len(methods) == 1) for cases in sets.values()]
        print(f"| {method} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
