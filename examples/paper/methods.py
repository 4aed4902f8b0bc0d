"""The methods of Kraemer et al. (2022), as options of `takens.embed`."""

import takens

SEVERAL = " (m)"  # the paper's mark for a method that is given several columns

CONTINUITY = {"method": "mcdts", "preselect": "continuity", "max_lag": 100}
EVERY_DELAY = {"method": "mcdts", "preselect": "range", "max_lag": 50, "max_dimension": 15}

CLASSIC = ["Cao", "Kennel", "Hegger"]
OPTIONS = {
    **{name: {"method": name.lower(), "max_dimension": 12} for name in CLASSIC},
    "PECUZAL": {"method": "pecuzal", "max_lag": 100},
    "MCDTS-C-L": CONTINUITY | {"objective": "uzal"},
    "MCDTS-C-FNN": CONTINUITY | {"objective": "fnn"},
    "MCDTS-R-MSE": EVERY_DELAY | {"objective": "prediction", "threshold": 5e-6},
    "MCDTS-R-MSE-KL": EVERY_DELAY | {"objective": "kl"},
    "MCDTS-C-MSE-KL": CONTINUITY | {"objective": "kl", "neighbors": 3},
    "MCDTS-R-CCM": EVERY_DELAY | {"objective": "ccm", "max_lag": 80, "max_dimension": 20},
    "auto": {},
}


def alone_and_several(*names):
    return [name + mark for name in names for mark in ("", SEVERAL)]


def columns_for(method, columns):
    return columns if method.endswith(SEVERAL) else columns[:1]


def find_embedding(data, method, columns, trials, changes):
    """Empty where a classic method finds none. `changes` has an experiment's options by method."""
    name = method.removesuffix(SEVERAL)
    options = OPTIONS[name] | changes.get(name, {})
    if options.get("method") == "mcdts":
        options["trials"] = trials
    return takens.embed(data, columns=columns, threads=1, **options).embedding
