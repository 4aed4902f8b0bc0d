"""What the four experiments share: their options, running their items, and saving."""

import argparse
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from os import cpu_count
from pathlib import Path

import pandas as pd


def count(text):
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def run_program(main):
    try:
        main()
    except (OSError, ValueError) as error:
        sys.exit(f"error: {error}")


def new_parser(description, methods):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--full", action="store_true", help="use the paper's sizes")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask scheduler")
    parser.add_argument("--out", type=Path, default="build/paper", help="default: %(default)s")
    parser.add_argument(
        "--methods",
        nargs="+",
        choices=methods,
        default=methods,
        metavar="NAME",
        help="default: " + ", ".join(methods),
    )
    return parser


def parse(parser, **sizes):
    """Each size becomes an option. It is given as (default, the paper's)."""
    for name, (default, paper) in sizes.items():
        described = f"default: {default}; with --full: {paper}"
        parser.add_argument("--" + name.replace("_", "-"), type=count, metavar="N", help=described)
    arguments = parser.parse_args()
    for name, (default, paper) in sizes.items():
        if getattr(arguments, name) is None:
            setattr(arguments, name, paper if arguments.full else default)
    arguments.methods = list(dict.fromkeys(arguments.methods))
    arguments.out.mkdir(parents=True, exist_ok=True)
    return arguments


def run_items(measure, items, arguments):
    """One table of the rows that `measure(*item, arguments)` lists. An item uses one core."""
    task, columns = partial(measure, arguments=arguments), zip(*items, strict=True)
    if arguments.scheduler:
        from cloudpickle import register_pickle_by_value
        from distributed import Client

        # Workers need takens, but not this folder.
        for name in {"methods", "forecasting"} & sys.modules.keys():
            register_pickle_by_value(sys.modules[name])
        with Client(arguments.scheduler) as client:
            results = client.gather(client.map(task, *columns))
    else:
        with ThreadPoolExecutor(cpu_count()) as pool:
            results = list(pool.map(task, *columns))
    if not any(results):
        raise ValueError("no method found an embedding; choose other --methods")
    return pd.DataFrame([row for rows in results for row in rows])


def save(name, rows, table, figure, arguments):
    rows.to_csv(arguments.out / f"{name}_items.csv", index=False)
    table.to_csv(arguments.out / f"{name}.csv")
    figure.savefig(arguments.out / f"{name}.png", dpi=200)
    print(table.to_string(float_format="{:.3f}".format))
    print(f"Wrote {name}.csv, {name}_items.csv and {name}.png in {arguments.out}")
