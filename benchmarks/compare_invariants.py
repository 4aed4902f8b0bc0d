"""The Lyapunov exponent and the correlation dimension against nolds.

Both get the embedding. nolds is also told where to fit, which takens finds for itself.
"""

from collections.abc import Iterator

import numpy as np
import takens
from harness import Comparison, fastest, installed, time_takens, versioned
from takens.commands.diagnose import diagnose


def comparisons() -> Iterator[Comparison]:
    if not installed("nolds"):
        return
    import nolds

    x = takens.generate("henon")["x"]
    x = x / x.std(ddof=1)
    data = {"x": x}

    times, ours = time_takens(
        lambda: diagnose(data, embedding="x:0,x:1", only="lyapunov", threads=1)
    )
    first, last = map(int, ours.lyapunov.region)
    peer_seconds, theirs = fastest(
        lambda: nolds.lyap_r(
            x,
            emb_dim=2,
            lag=1,
            min_tsep=ours.settings.theiler,
            trajectory_len=last + 1,
            fit_offset=first,
            fit="poly",
        )
    )
    assert abs(ours.lyapunov.value - theirs) < 0.02, "the exponents differ"
    yield Comparison(
        "D1", "Lyapunov exponent, 10,000 rows", times, versioned("nolds"), peer_seconds
    )

    # takens counts in two embeddings and at 57 radii, and nolds only in what is fitted.
    times, ours = time_takens(
        lambda: diagnose(data, embedding="x:0,x:1", only="dimension", threads=1)
    )
    found = ours.correlation_dimension
    size = found.curves[0].dimension
    radii = found.radii[(found.region[0] <= found.radii) & (found.radii <= found.region[1])]
    peer_seconds, theirs = fastest(
        lambda: nolds.corr_dim(x, size, rvals=radii * np.sqrt(size), fit="poly")
    )
    assert abs(found.value - theirs) < 0.1, "the dimensions differ"
    yield Comparison(
        "D2", "Correlation dimension, 10,000 rows", times, versioned("nolds"), peer_seconds
    )
