"""Times of the Julia packages, which cannot be installed from a package, on this machine."""

import functools

import numpy as np
from harness import fastest
from scipy.spatial import cKDTree

PEER = "Julia (stored)"

# The yardstick's seconds on the machine where the Julia packages were timed.
STORED_YARDSTICK = 0.075


@functools.cache
def slowness() -> float:
    """How many times longer than that machine this one takes for a fixed neighbour search."""
    points = np.random.default_rng(0).standard_normal((20_000, 4))
    seconds, _ = fastest(lambda: cKDTree(points).query(points, 13), budget=0.5)
    return seconds / STORED_YARDSTICK
