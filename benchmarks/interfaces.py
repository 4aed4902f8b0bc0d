"""The same search in C++, through Python and on two threads."""

import takens
from harness import SERIES, fastest, native


def summary() -> str:
    x = takens.read_table(SERIES / "lorenz.csv")["x"]
    # The C++ time is a mean, so this one is too.
    calls = 20
    options = {"method": "pecuzal", "max_lag": 100, "theiler": 17, "threads": 1}
    seconds, found = fastest(lambda: [takens.embed(x, **options) for _ in range(calls)])
    runs = native("^W[13]/")
    assert abs(found[0].loss - runs["W1/1"]["loss"]) < 1e-12, "Python found another embedding"
    through_python = 1000 * seconds / calls / runs["W1/1"]["cpu_time"]
    two_threads = runs["W3/1"]["real_time"] / runs["W3/2"]["real_time"]
    return (
        f"W1 takes {through_python:.2f} times as long through Python as in C++. "
        f"Two threads run W3 {two_threads:.2f} times as fast as one."
    )
