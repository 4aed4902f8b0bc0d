"""The tree search against TreeEmbedding.jl and DelayEmbeddings.jl."""

from collections.abc import Iterator

import julia
from harness import Comparison, Times, native

# Seconds for a whole search, and the loss that it must reach.
WHOLE = {
    "W1": ("PECUZAL, Lorenz x, 10,000 rows", 3.017, -1.2573),
    "W2": ("MCDTS with ΔL, Lorenz x, 5,000 rows", 37.85, -1.16516),
}
# Random searches differ in their work, so these are seconds per candidate scored.
PER_CANDIDATE = {
    "W3": ("MCDTS with ΔL, 3 columns of Lorenz-96, per candidate", 0.1577),
    "W4": ("MCDTS with false neighbours, Lorenz-96, per candidate", 0.05604),
    "W5": ("MCDTS with forecast error, noisy Hénon, per candidate", 0.01232),
    "W6": ("MCDTS with cross mapping, noisy Lorenz, per candidate", 0.08293),
}


def comparisons() -> Iterator[Comparison]:
    runs, avx2_runs = native("^W[1-6]/1/"), native("^W[1-6]/1/", avx512=False)
    for name, (work, stored, *loss) in (WHOLE | PER_CANDIDATE).items():
        run, avx2_run = runs[f"{name}/1"], avx2_runs[f"{name}/1"]
        assert run["candidates"] == avx2_run["candidates"], f"{name} differs with AVX2"
        assert not loss or abs(run["loss"] - loss[0]) < 1e-4, f"{name} found another embedding"
        units = 1000 * (1 if loss else run["candidates"])
        ours = Times(run["cpu_time"] / units, avx2_run["cpu_time"] / units)
        yield Comparison(name, work, ours, julia.PEER, stored * julia.slowness())
