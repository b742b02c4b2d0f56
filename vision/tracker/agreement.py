"""Tells when readings have agreed for long enough."""

import math
from collections import deque

from vision.reading import Reading
from vision.tracker.sighting import common_shift

REST_SECONDS = 0.13
"""Longer than a die teeters or a shaking hand turns round, and well within the 300 ms that players wait."""

AGREEING_READINGS = 3
_MEMORY_SECONDS = 1.5
_DRIFT = 0.5  # sides that the dice may move as one meanwhile, under a cup or a hand-held camera


class Agreement:
    def __init__(self) -> None:
        self._recent: deque[tuple[float, Reading]] = deque()

    def add(self, now: float, reading: Reading) -> float:
        """For how many seconds most readings have been sure of these very dice, and none of others."""
        self._recent.append((now, reading))
        while self._recent[0][0] < now - _MEMORY_SECONDS:
            self._recent.popleft()
        seconds, agreeing = 0.0, 0
        for looked_at, (time, earlier) in enumerate(reversed(self._recent), start=1):
            if not (reading.sure and earlier.sure):
                continue
            shift = (0, 0) if earlier is reading else common_shift(earlier.dice, reading.dice)
            if shift is None or math.hypot(*shift) > _DRIFT * reading.dice[0].side:
                break
            agreeing += 1
            if agreeing >= AGREEING_READINGS and 2 * agreeing > looked_at:
                seconds = now - time
        return seconds

    def seconds_in_place(self) -> float:
        """For how long the readings have found dice where the last one does, whether sure of them or not."""
        since, last = now, _ = self._recent[-1]
        for time, reading in reversed(self._recent):
            if reading is not last and not _lie_alike(last, reading):
                break
            since = min(since, time)
        return now - since

    def readings_since(self, start: float) -> int:
        """Not counting frames that only confirmed one."""
        return len({id(reading) for time, reading in self._recent if time >= start})

    def most_dice_since(self, start: float) -> int:
        counts = (
            sum(not die.trouble for die in reading.dice) for time, reading in self._recent if time >= start
        )
        return max(counts, default=0)

    def clear(self) -> None:
        self._recent.clear()


def _lie_alike(last: Reading, earlier: Reading) -> bool:
    """Whether the last reading's dice were there before. An unsure one may have overlooked some."""
    places = [die.centre for die in earlier.dice]
    return (not last.sure or len(last.dice) == len(places)) and all(
        any(math.dist(die.centre, place) < _DRIFT * die.side for place in places) for die in last.dice
    )
