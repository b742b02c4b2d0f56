"""The demo's time."""

from collections.abc import Callable


class DemoClock:
    """Runs ahead of `clock` by the time that gestures would have taken, as their frames come at once."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._skipped = 0.0

    def __call__(self) -> float:
        return self._clock() + self._skipped

    def skip(self, seconds: float) -> None:
        self._skipped += seconds
