"""How the program's time and memory grow with rows and threads, reading and writing included.

Usage: growth.py [PROGRAM [rows|threads]]. It needs only the standard library.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tables import duration, markdown

COMMANDS = (
    "embed --columns x",
    "embed --columns x --method mcdts",
    "scan --columns x",
    "forecast --columns x --steps 30",
    "ccm --columns x,z",
    "rqa --columns x",
    "diagnose --columns x",
)
ROWS = (200, 5_000, 100_000)


class Program:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.folder = tempfile.TemporaryDirectory()

    def run(self, command: str, rows: int, threads: int) -> tuple[float, float]:
        """The least seconds of up to three runs on noisy Lorenz, and the peak megabytes."""
        data = Path(self.folder.name, f"{rows}.csv")
        if not data.exists():
            options = f"lorenz --length {rows} --step 0.05 --noise 0.01 --seed 77 --quiet"
            subprocess.run([self.path, "generate", *options.split(), "-o", data], check=True)
        options = f"{command} --json --quiet --threads {threads}"
        times: list[float] = []
        while len(times) < 3 and sum(times) < 2:
            start = time.perf_counter()
            # GNU time gives the peak of the program alone, without this interpreter's.
            timed = ["time", "--format=%M", self.path, *options.split(), data]
            printed = subprocess.run(timed, check=True, capture_output=True)
            times.append(time.perf_counter() - start)
        return min(times), int(printed.stderr.split()[-1]) / 1000


def by_rows(program: Program) -> str:
    rows = []
    for command in COMMANDS:
        runs = [program.run(command, count, threads=1) for count in ROWS]
        rows.append([f"`{command}`", *(duration(run[0]) for run in runs), f"{runs[-1][1]:.0f} MB"])
    return markdown(["Command", *(f"{count:,} rows" for count in ROWS), "Peak memory"], rows)


def by_threads(program: Program) -> str:
    counts = [count for count in (2, 4, 8, 16, 32, 64) if count <= len(os.sched_getaffinity(0))]
    rows = []
    for command in COMMANDS:
        alone, *shared = (program.run(command, ROWS[-1], count)[0] for count in (1, *counts))
        rows.append([f"`{command}`", duration(alone), *(f"{alone / each:.2f}" for each in shared)])
    return markdown(["Command", "1 thread", *(f"Gain on {count}" for count in counts)], rows)


if __name__ == "__main__":
    chosen = Program(Path(sys.argv[1] if sys.argv[1:] else "build/takens"))
    for name, tabulate in (("rows", by_rows), ("threads", by_threads)):
        if name in sys.argv[2:] or not sys.argv[2:]:
            print(tabulate(chosen), end="\n\n", flush=True)
