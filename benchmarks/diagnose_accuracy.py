"""Print how close `diagnose` comes to known invariants, and how often it is fooled by noise.

Usage: diagnose_accuracy.py [invariants | calibration] [--seeds N] [--series N] [--first-seed N]
"""

import argparse
from collections.abc import Callable

import numpy as np
import takens
from takens.commands.diagnose import diagnose

ROWS = 10_000

# System, its options, and the exponent per unit of time (per step for a map).
SYSTEMS = [
    ("henon", {}, 0.419),
    ("lorenz", {}, 0.906),
    ("lorenz", {"step": 0.05}, 0.906),
    ("roessler", {}, 0.071),
    ("roessler", {"step": 0.4}, 0.071),
    ("henon", {"noise": 0.01}, 0.419),
    ("lorenz", {"noise": 0.01}, 0.906),
    ("roessler", {"noise": 0.01}, 0.071),
    ("lorenz", {"noise": 0.1}, 0.906),
]

# The power of a linear process at each frequency, in cycles per row.
SPECTRA: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "white": np.ones_like,
    "red": lambda f: 1 / (f**2 + 0.01**2),
    "1/f": lambda f: 1 / np.maximum(f, 1e-5),
    "resonant": lambda f: 1 / ((f**2 - 0.05**2) ** 2 + (0.005 * f) ** 2),
    "smooth": lambda f: np.exp(-((f / 0.03) ** 2)),
}
DISTORTIONS: list[Callable[[np.ndarray], np.ndarray]] = [
    np.positive,
    np.exp,
    np.tanh,
    lambda x: np.exp(x / 10),
]


def spread(values: list[float | None], digits: int) -> str:
    found = [value for value in values if value is not None]
    if not found:
        return "none"
    text = f"{min(found):.{digits}f} to {max(found):.{digits}f}"
    return text if len(found) == len(values) else f"{text}, none in {len(values) - len(found)}"


def invariants(seeds: range) -> None:
    print("| Series | Nonlinear | Exponent | Known | Within 10 % | Within 2 ± | Dimension | ± |")
    print("|---|---|---|---|---|---|---|---|")
    for system, options, known in SYSTEMS:
        results = [
            diagnose(takens.generate(system, seed=seed, **options), columns="x") for seed in seeds
        ]
        exponents = [found.lyapunov.per_time or found.lyapunov.value for found in results]
        errors = [
            found.lyapunov.per_time_uncertainty or found.lyapunov.uncertainty for found in results
        ]
        misses = [(abs(a - known), b) for a, b in zip(exponents, errors, strict=True) if a]
        cells = [
            ", ".join([system, *(f"{name} {value}" for name, value in options.items())]),
            sum(found.nonlinear.significant for found in results),
            spread(exponents, 3),
            known,
            sum(miss <= 0.1 * known for miss, _ in misses),
            sum(miss <= 2 * error for miss, error in misses),
            spread([found.correlation_dimension.value for found in results], 2),
            spread([found.correlation_dimension.uncertainty for found in results], 2).split(",")[0],
        ]
        print("|", " | ".join(map(str, cells)), "|", flush=True)


def linear_series(spectrum: str, seed: int) -> np.ndarray:
    """A stretch of a longer series, so that its ends do not match."""
    noise = np.fft.rfft(np.random.default_rng(seed).normal(size=4 * ROWS))
    values = np.fft.irfft(noise * np.sqrt(SPECTRA[spectrum](np.fft.rfftfreq(4 * ROWS))))
    return DISTORTIONS[seed % len(DISTORTIONS)](values / values.std())[:ROWS]


def calibration(seeds: range) -> None:
    print("| Spectrum | Series | Called nonlinear | Given an exponent | Given a dimension |")
    print("|---|---|---|---|---|")
    for index, spectrum in enumerate(SPECTRA):
        series = [linear_series(spectrum, seed) for seed in seeds[index :: len(SPECTRA)]]
        # Estimates are withheld from the others, so only those that pass the test need them.
        results = [
            diagnose(x) for x in series if diagnose(x, only="nonlinearity").nonlinear.significant
        ]
        cells = [
            spectrum,
            len(series),
            len(results),
            sum(found.lyapunov.value is not None for found in results),
            sum(found.correlation_dimension.value is not None for found in results),
        ]
        print("|", " | ".join(map(str, cells)), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("table", nargs="?", choices=["invariants", "calibration"])
    parser.add_argument("--seeds", type=int, default=10, help="orbits of each system")
    parser.add_argument("--series", type=int, default=200, help="linear series in all")
    parser.add_argument("--first-seed", type=int, default=0)
    given = parser.parse_args()
    if given.table != "calibration":
        invariants(range(given.first_seed, given.first_seed + given.seeds))
    if given.table != "invariants":
        calibration(range(given.first_seed, given.first_seed + given.series))


if __name__ == "__main__":
    main()
