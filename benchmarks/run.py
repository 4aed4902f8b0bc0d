"""Time takens beside each peer, and write docs/performance.md.

Usage: run.py [TOPIC ...]. With topics, it prints only those comparisons and writes nothing.
"""

import importlib
import os
import sys

# Peers read these when they are imported.
for library in ("OMP", "OPENBLAS", "MKL", "RAYON", "NUMBA"):
    os.environ[f"{library}_NUM_THREADS"] = "1"

TOPICS = ("search", "recurrence", "prediction", "ccm", "invariants")


def main() -> None:
    import growth
    import interfaces
    import limits
    import page
    from harness import ROOT

    comparisons = []
    for topic in sys.argv[1:] or TOPICS:
        found = list(importlib.import_module(f"compare_{topic}").comparisons())
        print(page.table(found), end="\n\n", flush=True)
        comparisons += found
    if sys.argv[1:]:
        return
    page.write(
        comparisons,
        interfaces=interfaces.summary(),
        limits=limits.table(),
        growth=growth.by_rows(growth.Program(ROOT / "build" / "takens")),
    )
    print(f"Wrote {page.PAGE}")


if __name__ == "__main__":
    main()
