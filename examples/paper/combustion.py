"""Cross maps between a combustor's pressure and heat release (the paper's Figs. 7 and 12)."""

from itertools import permutations

import numpy as np
import pandas as pd
import takens
from matplotlib.figure import Figure
from methods import find_embedding
from study import new_parser, parse, run_items, run_program, save

COLUMNS = ["pressure", "heat_release"]
OWN_TEST = "auto ccm"  # takens.ccm chooses the lag as well as the embedding, and has a verdict
METHODS = ["Cao", "PECUZAL", "MCDTS-R-CCM", "auto", OWN_TEST]
CHANGES = {"Cao": {"max_dimension": 10}, "PECUZAL": {"max_lag": 80, "horizon_step": 2}}
CAUSAL_WHATEVER_THE_SLOPE = 0.9  # in the authors' script, but not in their text


def paper_embedding(window, cause, effect, method, arguments):
    columns = [effect, cause] if method == "MCDTS-R-CCM" else [effect]
    changes = CHANGES | {"MCDTS-R-CCM": {"target": cause, "beta": arguments.beta}}
    embedding = find_embedding(window, method, columns, arguments.trials, changes)
    if method != "PECUZAL":
        return embedding
    # The authors read its forward delays as lags into the past, which mirrors the embedding.
    span = max(each.lag for each in embedding)
    return [(each.column, span - each.lag) for each in embedding]


def readings(window, method, arguments):
    """For each direction: cause, effect, the effect's embedding, the lag, and any findings."""
    if method == OWN_TEST:
        result = takens.ccm(window, curves="none", threads=1)
        for link in result.links:
            significant = link.q_value <= result.settings.alpha
            findings = {"significant": float(significant), "drives": float(link.causal is True)}
            yield link.cause, link.effect, link.embedding, link.lag, findings
        return
    for cause, effect in permutations(COLUMNS):
        yield cause, effect, paper_embedding(window, cause, effect, method, arguments), 0, {}


def measure(start, window, unseen, method, arguments):
    rows = []
    for cause, effect, embedding, lag, findings in readings(window, method, arguments):
        if not embedding:
            continue
        # The authors search with the larger Theiler window of the two, and score with the effect's.
        theiler = takens.nearest_neighbors(window, columns=effect, threads=1).theiler
        options = {"embedding": embedding, "target": cause, "lag": lag, "theiler": theiler}
        prefix = takens.cross_map(window, **options, curves="prefix", threads=1).prefix
        row = {
            "link": f"{cause} → {effect}",
            "method": method,
            "start": start,
            "embedding": str(takens.Embedding(embedding)),
            "last_rho": prefix.rho[-1],
            "held_out_rho": takens.cross_map(unseen, **options, curves="none", threads=1).rho,
            "text_rule": float(prefix.passes),
            "script_rule": float(prefix.passes or prefix.rho[-1] > CAUSAL_WHATEVER_THE_SLOPE),
        }
        rows.append(row | findings)
    return rows


def windows(record, starts, length):
    """Each window, and the rows that are held out: the next as many, or else those before."""
    for start in starts:
        first = start - 1
        unseen = first + length if first + 2 * length <= len(record) else first - length
        cuts = (
            {name: record[name][row : row + length] for name in COLUMNS} for row in (first, unseen)
        )
        yield start, *cuts


def summarize(rows):
    groups = rows.drop(columns=["start", "embedding"]).groupby(["link", "method"], sort=False)
    table = groups.mean()
    table.insert(0, "windows", groups["last_rho"].count())
    return table.sort_index(level="link", ascending=False, sort_remaining=False)


def draw(rows):
    figure = Figure((10, 4), layout="constrained")
    places = {method: place for place, method in enumerate(rows["method"].unique())}
    panels = figure.subplots(1, 2, sharex=True, sharey=True)
    for axes, (link, part) in zip(panels, rows.groupby("link", sort=False), strict=False):
        height = part["method"].map(places)
        axes.plot(part["last_rho"], height - 0.12, "o", alpha=0.6, label="the window searched")
        axes.plot(part["held_out_rho"], height + 0.12, "s", alpha=0.6, label="held-out rows")
        axes.set(title=link, xlabel="Correlation of the cross map with the whole library")
    axes.set_yticks(list(places.values()), places)
    axes.invert_yaxis()
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure


def main():
    parser = new_parser(__doc__, METHODS)
    parser.add_argument("record", help="a CSV with the columns pressure and heat_release")
    parser.add_argument(
        "--starts",
        nargs=2,
        metavar=("CSV", "COLUMN"),
        help="each window's first row, from 1 (default: evenly spaced)",
    )
    # Siblings differ in rho by about 0.01, so the paper's beta draws them blindly and needs many
    # trials. A few trials must be guided.
    arguments = parse(
        parser, windows=(12, 50), trials=(10, 100), beta=(100, 2), length=(5001, 5001)
    )
    record = takens.read_table(arguments.record, columns=COLUMNS, by_row=True)
    if len(record) < 3 * arguments.length:
        parser.error(f"the record has only {len(record)} rows; lower --length to a third of that")
    last = len(record) - arguments.length + 1
    starts = np.linspace(1, last, arguments.windows, dtype=int)
    if arguments.starts:
        path, column = arguments.starts
        starts = pd.read_csv(path, usecols=[column], dtype=int)[column][: arguments.windows]
        if not starts.between(1, last).all():
            parser.error(f"a window lies outside the record; give --starts from 1 to {last}")
    cuts = windows(record, starts.tolist(), arguments.length)
    items = [(*cut, method) for cut in cuts for method in arguments.methods]
    rows = run_items(measure, items, arguments)
    save("combustion", rows, summarize(rows), draw(rows), arguments)


if __name__ == "__main__":
    run_program(main)
