"""Writes the measured parts of docs/performance.md, and its chart."""

import datetime
import platform
import re
import subprocess
from pathlib import Path

import julia
from harness import ROOT, Comparison
from tables import duration, markdown

PAGE = ROOT / "docs" / "performance.md"


def against_fastest(comparisons: list[Comparison]) -> list[Comparison]:
    best: dict[tuple[str, str], Comparison] = {}
    for row in comparisons:
        known = best.setdefault((row.name, row.work), row)
        best[row.name, row.work] = min(known, row, key=lambda each: each.ratio)
    return list(best.values())


def rounded(ratio: float) -> str:
    return f"{ratio:,.0f}" if ratio >= 10 else f"{ratio:.1f}"


def table(comparisons: list[Comparison]) -> str:
    rows = [
        [
            row.name,
            row.work,
            duration(row.ours.seconds),
            row.peer,
            duration(row.peer_seconds),
            rounded(row.ratio),
            rounded(row.avx2_ratio),
        ]
        for row in comparisons
    ]
    return markdown(["", "Work", "takens", "Peer", "Its time", "Ratio", "With AVX2"], rows)


def setting(comparisons: list[Comparison]) -> str:
    cpu = dict(re.findall(r"^(.+?)\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE))
    widest = "AVX-512" if "avx512f" in cpu["flags"] else "no AVX-512"
    compiler = subprocess.check_output(["c++", "--version"], text=True).splitlines()[0]
    peers = sorted({row.peer for row in comparisons if "stored" not in row.peer}, key=str.lower)
    return (
        f"- Measured on {datetime.date.today()}: {cpu['model name']} (family {cpu['cpu family']}), "
        f"{widest}; {compiler}; Python {platform.python_version()}.\n"
        f"- Peers in the same run: {', '.join(peers)}."
    )


def draw(comparisons: list[Comparison]) -> None:
    from takens.plots.style import CHOSEN, DATA, MUTED, new_figure, paper_style

    with paper_style():
        figure = new_figure(height=0.24 * len(comparisons) + 0.8)
        axes = figure.subplots()
        places = range(len(comparisons))
        for stored, color, label in ((False, DATA, "same run"), (True, MUTED, "stored time")):
            rows = [at for at in places if (comparisons[at].peer == julia.PEER) == stored]
            ratios = [comparisons[at].ratio for at in rows]
            axes.barh(rows, [ratio - 1 for ratio in ratios], left=1, color=color, label=label)
        narrow = [row.avx2_ratio for row in comparisons]
        axes.plot(narrow, places, "|", color=CHOSEN, markersize=10, mew=1.5, label="with AVX2")
        for place, row in enumerate(comparisons):
            end = 1.1 * max(row.ratio, row.avx2_ratio)
            axes.text(end, place, f"{rounded(row.ratio)}, {row.peer.split()[0]}", va="center")
        axes.set(xscale="log", xlabel="times as fast as the fastest peer, on one thread")
        axes.set_xlim(1, 6 * max(row.ratio for row in comparisons))
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.set_yticks(places, [row.work for row in comparisons])
        axes.set_ylim(len(comparisons) - 0.4, -0.6)
        figure.legend(loc="outside upper right", ncols=3)
        figure.savefig(PAGE.with_suffix(".png"), dpi=130)


def write(comparisons: list[Comparison], **parts: str) -> None:
    """Each part replaces the text between <!-- NAME --> and <!-- end -->."""
    fastest = against_fastest(comparisons)
    parts |= {"peers": table(fastest), "setting": setting(comparisons)}
    marked = re.compile(r"(<!-- (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
    text = PAGE.read_text(encoding="utf-8")
    text = marked.sub(lambda found: f"{found[1]}{parts[found[2]]}\n{found[3]}", text)
    PAGE.write_text(text, encoding="utf-8")
    draw(fastest)
