"""Keeps solutions on disk, in the user's cache folder. A file that is damaged counts as missing.

A file is a line of JSON and then the numbers. It is not NumPy's format, whose headers are parsed with `ast`:
in Python 3.11 that can break a parse on another thread, such as Flask's of its routes.
"""

import json
import logging
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import platformdirs

from server.games.advice import Advisor, Progress, Solution

log = logging.getLogger(__name__)

# Raise this whenever a solver's results or their layout change.
_EDITION = 1
# Each change of a sheet's numbers is another problem. This holds five of the largest.
_MOST_BYTES = 100_000_000


def path_of(problem: str) -> Path:
    return platformdirs.user_cache_path("dicetable", appauthor=False) / f"{problem}.{_EDITION}.solved"


def load(problem: str) -> Solution | None:
    with suppress(OSError, ValueError, TypeError), path_of(problem).open("rb") as file:
        name, shape, checksum = json.loads(file.readline())
        numbers = np.fromfile(file, np.float64)
        if (name, checksum) == (problem, zlib.crc32(numbers.data)):
            with suppress(OSError):
                path_of(problem).touch()  # the last used is the last to be pruned
            return numbers.reshape(shape)
    return None


def load_or_solve(advisor: Advisor, rules: Any, progress: Progress) -> Solution:
    """A full or read-only disk only means solving again next time."""
    problem = advisor.problem(rules)
    if (solution := load(problem)) is None:
        solution = advisor.solve(rules, progress)
        try:
            path_of(problem).parent.mkdir(parents=True, exist_ok=True)
            numbers = solution.tobytes()
            header = json.dumps([problem, solution.shape, zlib.crc32(numbers)])
            path_of(problem).write_bytes(b"%s\n%s" % (header.encode(), numbers))
            _prune(path_of(problem))
        except OSError as error:
            log.warning("The solution could not be kept for next time: %s", error)
    return solution


def _prune(newest: Path) -> None:
    """Deletes the solutions that were used longest ago, until the rest fit into `_MOST_BYTES`."""
    others = [path for path in newest.parent.glob("*.solved") if path != newest]
    size = newest.stat().st_size
    for path in sorted(others, key=lambda path: path.stat().st_mtime, reverse=True):
        size += path.stat().st_size
        if size > _MOST_BYTES:
            path.unlink()
