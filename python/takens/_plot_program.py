"""What `takens plot RESULT -o FIGURE` hands over to."""

import io
import os
import sys
from pathlib import Path

from takens import _core, load
from takens._extras import require


def save_figure(result: str, figure: str) -> None:
    require("matplotlib", "plot").use("agg")
    from takens.plots.style import paper_style

    kind = Path(figure).suffix.removeprefix(".")
    if not kind:
        raise ValueError(f"the format of {figure} is not known; end its name in .png, .pdf or .svg")
    saved = load("/dev/stdin" if result == "-" else result)
    # Drawn in memory first, so that a failure leaves an earlier figure whole.
    image = io.BytesIO()
    try:
        drawn = saved.plot()
    except (AttributeError, IndexError, KeyError, TypeError) as error:
        raise ValueError(f"{result} is not a whole result ({error}); save it again") from error
    with paper_style():
        drawn.savefig(image, format=kind)
    _core.write_file(os.fsencode(figure), image.getvalue())


def main(result: str, figure: str) -> None:
    """Exits as the program does."""
    try:
        save_figure(result, figure)
    except (ValueError, OSError, ModuleNotFoundError) as error:
        print(f"takens: {error}", file=sys.stderr)
        sys.exit(1 if isinstance(error, _core.FileError) else 2)
    except KeyboardInterrupt:
        sys.exit(130)
