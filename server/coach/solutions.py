"""The solutions that a running table has at hand, and the work on those that it lacks."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any

from server.coach import cache
from server.coach.worker import solve_apart
from server.games.advice import NO_SOLUTION, Solution
from server.games.game import Game

log = logging.getLogger(__name__)

# The game on the table, and one that somebody is reviewing. The largest takes 17 MB.
_KEPT = 2
_RETRY_SECONDS = 30


class Solutions:
    """Its methods are for any thread. One game is solved at a time."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._changed = threading.Condition()
        self._ready: dict[str, Solution] = {}
        self._wanted: list[str] = []  # the first is being worked on
        self._failed_at: dict[str, float] = {}
        self._queue = ThreadPoolExecutor(1, "coach")
        self._closed = False
        self.progress: tuple[str, float] | None = None
        """The kind of game that is being solved, and the share done."""

    def get(self, game: Game[Any], rules: Any, wait: float = 0, *, in_play: bool = True) -> Solution | None:
        """The solution, if it is ready within `wait` seconds. Else work on it has begun.

        For the game that is `in_play`, all work that stands before it is dropped. Any other waits its turn.
        """
        if game.advisor is None:
            return NO_SOLUTION
        problem = game.advisor.problem(rules)
        with self._changed:
            may_try = self._clock() >= self._failed_at.get(problem, -_RETRY_SECONDS) + _RETRY_SECONDS
            if problem not in self._ready and problem not in self._wanted and may_try and not self._closed:
                self._wanted.append(problem)
                self._queue.submit(self._fetch, problem, game.kind, rules)
            if in_play and problem in self._wanted:
                del self._wanted[: self._wanted.index(problem)]
            self._changed.wait_for(lambda: problem not in self._wanted, wait)
            if problem in self._ready:
                self._ready[problem] = self._ready.pop(problem)  # the last used is the last to go
            return self._ready.get(problem)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._wanted.clear()
            self._changed.notify_all()
        self._queue.shutdown(cancel_futures=True)

    def _is_first(self, problem: str) -> bool:
        with self._changed:
            return self._wanted[:1] == [problem]

    def _fetch(self, problem: str, kind: str, rules: Any) -> None:
        solution, failed = None, False
        try:
            if self._is_first(problem) and (solution := cache.load(problem)) is None:
                solution = self._solve(problem, kind, rules)
        except Exception:  # it is tried again later, and play goes on
            log.exception("Solving %s failed", kind)
            failed = True
        with self._changed:
            self.progress = None
            if failed:
                self._failed_at[problem] = self._clock()
            if solution is not None:
                self._ready = dict([*self._ready.items(), (problem, solution)][-_KEPT:])
            if failed or solution is not None:
                self._wanted = [other for other in self._wanted if other != problem]
            self._changed.notify_all()

    def _solve(self, problem: str, kind: str, rules: Any) -> Solution | None:
        """The solution, or none if the work was dropped."""
        with closing(solve_apart(kind, rules)) as reports:
            while isinstance(report := next(reports), float):
                if not self._is_first(problem):
                    return None
                self.progress = kind, report
            return report
