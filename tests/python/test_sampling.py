"""Beyond `max_queries` rows, a sample gives about the answer of all of them."""

import pytest
import takens

HENON = takens.generate("henon", length=4000, noise=0.05)


@pytest.mark.parametrize(
    "statistic",
    [
        lambda **size: takens.cross_map(HENON, embedding="x:0,x:2", target="y", **size).rho,
        lambda **size: takens.ccm(HENON, embedding="x:0,x:2", lag=2, **size).link("y", "x").rho,
        lambda **size: takens.false_neighbors(HENON, "x:0,x:1,x:2", max_lag=5, **size),
        lambda **size: takens.continuity(HENON, "x:0", max_lag=5, **size)[1],
    ],
    ids=["cross_map", "ccm", "false_neighbors", "continuity"],
)
def test_a_sample_estimates_the_whole(statistic):
    whole, sampled = statistic(max_queries=4000), statistic(max_queries=1000)
    assert sampled != whole
    assert sampled == pytest.approx(whole, abs=0.05)
