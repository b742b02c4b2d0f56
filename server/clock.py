"""The date and time by which games are dated, also on a Pi that has no network."""

import time
from collections.abc import Callable
from pathlib import Path

# systemd-timesyncd makes this folder when it starts, and the file `synchronized` in it once it has the time.
_TIMESYNC = Path("/run/systemd/timesync")
# A page whose clock is no further ahead than this may be the table's own screen.
_SAME_SECONDS = 60


class WallClock:
    """Unix time. A Pi has no clock that runs while it is off, and so wakes up in the past.

    Until the network has put that right, this goes by the last phone that made a change.
    """

    def __init__(
        self,
        system: Callable[[], float] = time.time,
        monotonic: Callable[[], float] = time.monotonic,
        timesync: Path = _TIMESYNC,
    ) -> None:
        self._system = system
        self._monotonic = monotonic
        self._timesync = timesync
        self._phone_offset: float | None = None

    def __call__(self) -> float:
        is_unset = self._timesync.is_dir() and not (self._timesync / "synchronized").exists()
        if is_unset and self._phone_offset is not None:
            return max(self._system(), self._monotonic() + self._phone_offset)
        return self._system()

    def hear(self, phone_time: float) -> None:
        if phone_time > self._system() + _SAME_SECONDS:
            self._phone_offset = phone_time - self._monotonic()
