"""Threads, processes, progress and Ctrl-C."""

import functools
import multiprocessing
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import takens

LORENZ = takens.generate("lorenz", length=2000)
PARTS = [LORENZ[[name]] for name in LORENZ]
SEARCH = functools.partial(takens.embed, trials=3)

# Takes many minutes unless it is stopped.
ENDLESS = """
import takens
def search():
    takens.embed(takens.generate("lorenz96"), objective="prediction", preselect="range",
                 trials=10**6, beta=0, threads=1)
"""


def test_threads_give_the_same_results():
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(SEARCH, PARTS)) == [SEARCH(part, threads=1) for part in PARTS]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_processes_give_the_same_results(start):
    expected = list(map(SEARCH, PARTS))
    with multiprocessing.get_context(start).Pool(2) as pool:
        assert pool.map_async(SEARCH, PARTS).get(timeout=120) == expected


def test_other_threads_run_meanwhile_and_ctrl_c_stops_the_search():
    # The timer's thread can send the signal only if the search has let go of the GIL.
    script = """
import os, signal, threading
threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
search()
"""
    ended = subprocess.run(
        [sys.executable, "-c", ENDLESS + script], capture_output=True, timeout=60
    )
    assert ended.returncode == -signal.SIGINT
    assert ended.stderr.endswith(b"KeyboardInterrupt\n")


def test_the_interpreter_exits_while_searches_run_in_the_background():
    script = """
import threading, time
def short_searches():
    while True:
        takens.embed(takens.generate("henon", length=100), objective=lambda node: node.rows()[0],
                     progress=lambda *_: None)
for target in search, short_searches:
    threading.Thread(target=target, daemon=True).start()
time.sleep(0.2)
"""
    ended = subprocess.run(
        [sys.executable, "-c", ENDLESS + script], capture_output=True, timeout=60
    )
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_progress_reaches_a_function_on_the_callers_thread():
    seen = []
    SEARCH(PARTS[0], progress=lambda *report: seen.append((threading.get_ident(), *report[:3])))
    assert seen[-1] == (threading.get_ident(), "trials", 3, 3)
    with pytest.raises(ZeroDivisionError):
        SEARCH(PARTS[0], progress=lambda *_: 1 / 0)


def test_progress_shows_a_bar_only_when_asked(capsys):
    SEARCH(PARTS[0])
    assert capsys.readouterr() == ("", "")
    SEARCH(PARTS[0], progress=True)
    assert "3/3" in capsys.readouterr().err
