"""Starts the native program. It lies outside the package so as not to wait for NumPy's import."""

import os
import signal
import sys


def main() -> None:
    program = os.path.join(os.path.dirname(__file__), "takens", "bin", "takens")
    # Python ignores this signal, and the program would inherit that.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    os.execve(program, ["takens", *sys.argv[1:]], {**os.environ, "TAKENS_PYTHON": sys.executable})
