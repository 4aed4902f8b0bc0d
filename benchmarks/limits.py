"""How close each kernel comes to what the core can issue."""

from collections import Counter

from harness import native
from tables import markdown

# A minimum, a maximum or a comparison counts as an addition.
EXP = Counter(arithmetic=30, multiplies=20)  # Highway's, about
# By kernel: its description, its element, and the operations that an element needs.
KERNELS = {
    # Per axis a difference and a multiply-add; then a comparison and two to note the hit.
    "neighbors": (
        "Neighbours, unpruned, dimension 32",
        "pair",
        Counter(arithmetic=67, additions=33, multiplies=32),
    ),
    # 13 differences and absolute values, a network of 52 minima and maxima, and a sum.
    "continuity": (
        "Continuity",
        "point and delay",
        Counter(arithmetic=79, additions=65, unaligned_loads=14),
    ),
    # The variance of four values, and its weighted sum.
    "delta_l": ("ΔL", "point and horizon", Counter(arithmetic=11, multiplies=6, unaligned_loads=4)),
    # A distance, 20 products, their sums for 10 θ, and weights from 3 exponentials and 6 products.
    "smap": (
        "S-map, dimension 4, 10 θ",
        "pair",
        sum([EXP] * 3, Counter(arithmetic=14 + 19 + 200 + 18, multiplies=4 + 14 + 200 + 6)),
    ),
    # A distance and a comparison. The time includes following the lines.
    "recurrence": ("Recurrence, dimension 3", "pair", Counter(arithmetic=9, multiplies=3)),
}


def picoseconds(avx512: bool) -> dict[str, float]:
    runs = native("^(rate|kernel)/", avx512)
    return {
        name.partition("/")[2]: 1000 * run["cpu_time"] / run["elements"]
        for name, run in runs.items()
    }


def table() -> str:
    """The limit is the time of the kind of operation that takes longest."""
    widest, narrow = picoseconds(avx512=True), picoseconds(avx512=False)
    rows = []
    for name, (work, element, needs) in KERNELS.items():
        kind = max(needs, key=lambda kind: needs[kind] * widest[kind])
        limit = needs[kind] * widest[kind]
        narrow_limit = max(count * narrow[kind] for kind, count in needs.items())
        rows.append(
            [
                work,
                element,
                f"{needs[kind]} {kind.replace('_', ' ').replace('arithmetic', 'of any kind')}",
                f"{limit:.0f} ps",
                f"{widest[name]:.0f} ps",
                f"{limit / widest[name]:.0%}",
                f"{narrow_limit / narrow[name]:.0%}",
            ]
        )
    header = ["Kernel", "Element", "Limiting operations", "Limit", "Time", "Reached", "With AVX2"]
    return markdown(header, rows)


if __name__ == "__main__":
    print(table())
