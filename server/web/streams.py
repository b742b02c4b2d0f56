"""Server-sent events. Each stream takes a thread, so their number is limited."""

import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from server.games.refusals import N_, Refusal
from server.table.broadcast import Broadcast, EncodedView

MAX_STREAMS = 32
PING_SECONDS = 5
# When all are taken, a stream this old gives way. A screen that is still there just reconnects.
GIVE_WAY_SECONDS = 5
_LOOK_SECONDS = 1
# In a request's environ: a function that tells whether the connection has closed.
HAS_LEFT = "dicetable.has_left"


class Busy(Refusal):
    pass


@dataclass(frozen=True, eq=False)
class _Screen:
    since: float
    has_left: Callable[[], bool]


class Streams:
    """A phone that fell asleep looks like one that is watching, so none may keep its place for good."""

    def __init__(self, broadcast: Broadcast, clock: Callable[[], float]) -> None:
        self._broadcast = broadcast
        self._clock = clock
        self._lock = threading.Lock()
        self._screens: list[_Screen] = []

    def open(self, has_left: Callable[[], bool]) -> tuple[Iterator[bytes], Callable[[], None]]:
        """The events for one screen, and what to call once they are no longer read."""
        screen = _Screen(self._clock(), has_left)
        with self._lock:
            self._screens = [other for other in self._screens if not other.has_left()]
            if len(self._screens) == MAX_STREAMS:
                if screen.since - self._screens[0].since < GIVE_WAY_SECONDS:
                    raise Busy(
                        N_("All %(most)s live streams are in use. Try again shortly."), most=MAX_STREAMS
                    )
                del self._screens[0]
            self._screens.append(screen)
        return self._events(screen), lambda: self._forget(screen)

    def _forget(self, screen: _Screen) -> None:
        with self._lock:
            self._screens = [other for other in self._screens if other is not screen]

    def _events(self, screen: _Screen) -> Iterator[bytes]:
        views, pinged = [self._broadcast.latest], self._clock()
        while screen in self._screens and not screen.has_left() and not self._broadcast.closed:
            if views:
                version = views[-1].view.version
                yield b"".join(map(_event, views))
            if self._clock() - pinged >= PING_SECONDS:
                pinged = self._clock()
                yield b"event: ping\ndata: {}\n\n"
            views = self._broadcast.after(version, _LOOK_SECONDS)


def _event(encoded: EncodedView) -> bytes:
    return b"data: " + encoded.json + b"\n\n"
