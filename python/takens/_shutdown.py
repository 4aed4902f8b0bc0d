"""Brings daemon threads out of the extension before the interpreter exits.

Python ends such a thread where it next asks for the GIL, and inside C++ that aborts the process.
"""

import atexit
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from takens import _core

_LONGEST_WAIT = 2.0  # seconds

_calls: set[object] = set()
_exiting = threading.Event()


@contextmanager
def in_extension() -> Iterator[None]:
    call = object()
    _calls.add(call)
    try:
        _leave_if_exiting()
        yield
    finally:
        _calls.remove(call)
        _leave_if_exiting()


def _leave_if_exiting() -> None:
    if _exiting.is_set() and threading.current_thread() is not threading.main_thread():
        raise SystemExit


@atexit.register
def _stop_calls() -> None:
    _exiting.set()
    _core.stop_background_calls()
    deadline = time.monotonic() + _LONGEST_WAIT
    while _calls and time.monotonic() < deadline:
        time.sleep(0.005)
