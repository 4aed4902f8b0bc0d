"""What every function does on its way into the core."""

import inspect
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypedDict, TypeVar

from takens import _core
from takens._data import column_names, source_of
from takens._embedding import embedding_of
from takens._extras import require
from takens._shutdown import in_extension

OnProgress = Callable[[str, int, int, str], object]
Function = TypeVar("Function", bound=Callable[..., Any])


class Common(TypedDict, total=False):
    """The options for reading, preparing and running that every analysis takes."""

    columns: str | int | Sequence[str | int] | None
    rows: str | None
    missing: float | Sequence[float] | None
    missing_text: str | Sequence[str] | None
    segment_by: str | None
    time: str | None
    by_row: bool | None
    resample: str | float | None
    header: int | None
    decimal: str | None
    date_order: str | None
    every: int | None
    difference: bool | None
    detrend: bool | None
    deseasonalize: float | None
    threads: int | None
    progress: bool | OnProgress | None


_COLUMN_OPTIONS = {"columns", "target", "time", "segment_by", "candidate"}
_EMBEDDING_OPTIONS = {"embedding", "cross", "joint"}
_COLUMNS_HELP = "Columns to use, by name or as integers from 0 (default: all signals)"
_EXECUTION = {
    "threads": ("Threads to use (default: all cores)", None),
    "progress": ("True for a tqdm bar, or a function of (unit, done, total, detail)", None),
}


def call(name: str, arguments: Mapping[str, Any]) -> Any:
    """Calls `_core.NAME` with a function's `locals()`, in which `common` holds its `**` options."""
    given = {**arguments, **arguments.get("common", {})}
    given.pop("common", None)
    converted = {key: _converted(key, value) for key, value in given.items()}
    for key in _COLUMN_OPTIONS & converted.keys():
        converted[key] = column_names(converted[key], converted["data"])
    with _reporter(converted.get("progress")) as progress, in_extension():
        return getattr(_core, name)({**converted, "progress": progress})


def _converted(name: str, value: Any) -> object:
    if name == "data":
        return source_of(value)
    if name in _EMBEDDING_OPTIONS and value is not None:
        return value if isinstance(value, str) and value == "none" else repr(embedding_of(value))
    if name == "transitivity" and isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple | range):
        return [_converted("", item) for item in value]
    return value.tolist() if hasattr(value, "tolist") else value


@contextmanager
def _reporter(progress: Any) -> Iterator[OnProgress | None]:
    if not progress or callable(progress):
        yield progress or None
        return
    with require("tqdm.auto", "progress").tqdm() as bar:

        def show(unit: str, done: int, total: int, detail: str) -> None:
            bar.unit, bar.total = f" {unit}", total or None
            bar.set_postfix_str(detail, refresh=False)
            bar.update(done - bar.n)

        yield show


def documented(function: Function) -> Function:
    """Spells out `**common` in the signature, and adds the core's help on each option."""
    signature = inspect.signature(function)
    parameters = dict(signature.parameters)
    options = dict(_core.options[function.__name__])
    if common := parameters.pop("common", None):
        options |= _core.options["reading"] | _EXECUTION
        for name in options:
            if name not in parameters and name in Common.__annotations__:
                parameters[name] = common.replace(
                    name=name,
                    kind=common.KEYWORD_ONLY,
                    default=None,
                    annotation=Common.__annotations__[name],
                )
        options["columns"] = _COLUMNS_HELP, None
    lines = [inspect.getdoc(function) or "", "", "Options", "-------"]
    for name in filter(options.__contains__, parameters):
        text, default = options[name]
        if default is not None and default is not False:
            text += f" (default: {default!r})"
        lines += [name, textwrap.indent(textwrap.fill(text, 84), "    ")]
    function.__doc__ = "\n".join(lines)
    vars(function)["__signature__"] = signature.replace(parameters=list(parameters.values()))
    return function
