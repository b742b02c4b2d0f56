"""Solves one game in a process of its own, so that the table's never waits for it."""

import multiprocessing
import sys
from collections.abc import Generator
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

import psutil

from server.coach.cache import load_or_solve
from server.games import GAMES
from server.games.advice import Solution

if sys.platform == "win32":
    _LOWEST_PRIORITY = psutil.IDLE_PRIORITY_CLASS
else:
    _LOWEST_PRIORITY = 19
_REPORT_SECONDS = 0.1


def solve_apart(kind: str, rules: Any) -> Generator[float | Solution, None, None]:
    """Yields the share done, ten times a second at least, and lastly the solution.

    Closing the generator ends the process. If that fails, it raises `EOFError` or `OSError`.
    """
    processes = multiprocessing.get_context("spawn")  # a fork would copy the locks that other threads hold
    reports, their_end = processes.Pipe(duplex=False)
    worker = processes.Process(target=_solve, args=(kind, rules, their_end), name="coach", daemon=True)
    with reports:
        with their_end:
            worker.start()
        try:
            report: float | Solution = 0.0
            while isinstance(report, float):
                yield report
                if reports.poll(_REPORT_SECONDS):
                    report = reports.recv()
            yield report
        finally:
            worker.kill()
            worker.join()


def _solve(kind: str, rules: Any, reports: Connection) -> None:
    psutil.Process().nice(_LOWEST_PRIORITY)
    advisor = GAMES[kind].advisor
    assert advisor is not None
    # When the table has gone, the next report ends this process.
    with suppress(BrokenPipeError, KeyboardInterrupt):
        reports.send(load_or_solve(advisor, rules, lambda share: reports.send(float(share))))
