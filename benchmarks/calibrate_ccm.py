"""Print how often `takens.ccm` calls a link causal, where the truth is known.

Each kind is a number of seeded pairs of 1,000 rows, tested with the default options. The exit
status is 1 if a rate misses its bound.
"""

import argparse
import sys
from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from scipy.signal import lfilter
from takens import generate
from takens.commands.ccm import ccm

ROWS = 1000
Values = NDArray[np.float64]
Pair = tuple[Values, Values]


def simulate(random: Generator, system: str, **options: object) -> Pair:
    series = generate(system, length=ROWS, seed=int(random.integers(2**32)), **options)
    return series["x"], series["y"]


def red_noise(random: Generator) -> Values:
    memory = random.uniform(0.3, 0.95)
    values = lfilter([1], [1, -memory], random.standard_normal(2 * ROWS))[ROWS:]
    return values / values.std()


def chaotic_rate(random: Generator) -> float:
    """A growth rate of the logistic map from 3.7 to 3.9 that is not in a periodic window."""
    while True:
        rate, x, exponent = random.uniform(3.7, 3.9), 0.4, 0.0
        for _ in range(2000):
            x = rate * x * (1 - x)
            exponent += np.log(abs(rate * (1 - 2 * x))) / 2000
        if exponent > 0.2:
            return rate


def logistic_pair(random: Generator, coupling: float) -> Pair:
    rates = {"rx": chaotic_rate(random), "ry": chaotic_rate(random)}
    return simulate(random, "logistic", parameters={**rates, "x_to_y": coupling, "y_to_x": 0})


def chaotic_maps(random: Generator) -> Pair:
    if random.random() < 0.5:
        return logistic_pair(random, 0)
    return simulate(random, "henon")[0], simulate(random, "henon")[0]


def lorenz_runs(random: Generator) -> Pair:
    step = random.choice([0.01, 0.02, 0.05])
    return simulate(random, "lorenz", step=step)[0], simulate(random, "lorenz", step=step)[0]


def shared_season(random: Generator) -> Pair:
    """Each has its own strength, phase and overtone of one cycle, on top of its own noise."""
    angle = 2 * np.pi * np.arange(ROWS) / random.choice([7, 12, 24, 52.18, 100])

    def one() -> Values:
        first, second = random.uniform(0, 2 * np.pi, 2)
        cycle = np.sin(angle + first) + random.uniform(0, 0.5) * np.sin(2 * angle + second)
        return random.uniform(0.5, 4) * cycle + red_noise(random)

    return one(), one()


def with_step(random: Generator, pair: Pair) -> Pair:
    """Both step at one row, each by 1 to 6 of its standard deviations."""
    after = np.arange(ROWS) >= random.integers(ROWS // 10, ROWS - ROWS // 10)
    x, y = (values + random.uniform(1, 6) * values.std() * after for values in pair)
    return x, y


def shared_step(random: Generator) -> Pair:
    return with_step(random, (red_noise(random), red_noise(random)))


UNRELATED: dict[str, Callable[[Generator], Pair]] = {
    "Independent AR(1) noise": lambda random: (red_noise(random), red_noise(random)),
    "Independent chaotic maps": chaotic_maps,
    "Independent Lorenz runs": lorenz_runs,
    "Independent but for a shared season": shared_season,
    "Independent but for a shared step": shared_step,
}


def links_of_pairs(make: Callable[[Generator], Pair], pairs: int, seed: list[int]) -> list[list]:
    """The links from x to y, and those from y to x."""
    links: list[list] = [[], []]
    for index in range(pairs):
        x, y = make(np.random.default_rng([*seed, index]))
        result = ccm({"x": x, "y": y})
        links[0].append(result.link("x", "y"))
        links[1].append(result.link("y", "x"))
    return links


def report(kind: str, links: list, lowest: float = 0, highest: float = 1) -> bool:
    causal = np.mean([link.causal is True for link in links])
    undetermined = np.mean([link.causal is None for link in links])
    significant = np.mean([link.p_value <= 0.05 for link in links])
    met = bool(lowest <= causal <= highest)
    bound = f"≥ {lowest:.0%}" if lowest else f"≤ {highest:.0%}"
    rates = f"{significant:.1%} | {undetermined:.1%} | {causal:.1%}"
    print(f"| {kind} | {len(links)} | {rates} | {bound}{'' if met else ', missed'} |", flush=True)
    return met


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=200, help="pairs of each kind")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()

    print("| Kind | Links | p ≤ 0.05 | Undetermined | Causal | Bound |\n|---|---|---|---|---|---|")
    met = []
    for stream, (kind, make) in enumerate(UNRELATED.items(), 1):
        forward, back = links_of_pairs(make, given.pairs, [given.seed, stream])
        met.append(report(kind, forward + back, highest=0.08))
    true, reverse = links_of_pairs(
        lambda random: logistic_pair(random, 0.1), given.pairs, [given.seed, 0]
    )
    met.append(report("Logistic maps coupled one way: the true link", true, lowest=0.95))
    met.append(report("The same: the reverse", reverse, highest=0.1))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
