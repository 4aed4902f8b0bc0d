"""Print how much of the true continuation the 90 % intervals of `forecast` hold.

Usage: forecast_coverage.py [--runs N] [--first-seed N] [--laser FILE]
"""

import argparse
from collections.abc import Iterable

import numpy as np
import takens

# System, its options, the rows that are given, and the steps that are forecast.
SYSTEMS = [
    ("henon", {"noise": 0.01}, 500, 20),
    ("henon", {}, 2000, 10),
    ("lorenz", {"step": 0.05, "noise": 0.03}, 600, 40),
    ("mackey-glass", {"step": 3}, 800, 100),
]


def print_row(name: str, records: Iterable[np.ndarray], steps: int) -> None:
    shares = []
    for record in records:
        past, future = record[:-steps], record[-steps:]
        result = takens.forecast(past, steps=steps)
        shares.append(100 * np.mean((result.lower <= future) & (future <= result.upper)))
    held = f"{np.mean(shares):.0f} ± {np.std(shares, ddof=1) / np.sqrt(len(shares)):.0f} %"
    print(f"| {name} | {len(past)} | {steps} | {held} | {min(shares):.0f} % |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--runs", type=int, default=60, help="records of each kind")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument(
        "--laser", help="the Santa Fe laser with its continuation, one value a line"
    )
    given = parser.parse_args()
    seeds = range(given.first_seed, given.first_seed + given.runs)

    print("| Series | Rows | Steps | Held | In the worst run |")
    print("|---|---|---|---|---|")
    for system, options, rows, steps in SYSTEMS:
        name = ", ".join([system, *(f"{option} {value}" for option, value in options.items())])
        orbits = (takens.generate(system, length=rows + steps, seed=n, **options) for n in seeds)
        print_row(name, (orbit["x"] for orbit in orbits), steps)
    walks = (np.random.default_rng(seed).normal(size=450).cumsum() for seed in seeds)
    print_row("random walk", walks, 50)
    if given.laser:
        laser = np.loadtxt(given.laser)
        starts = np.linspace(0, len(laser) - 1100, given.runs).astype(int)
        print_row("Santa Fe laser", (laser[start : start + 1100] for start in starts), 100)


if __name__ == "__main__":
    main()
