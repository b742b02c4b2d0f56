"""Turns frames into throws, and into word of what lies on the plate."""

from collections.abc import Collection

from vision.calibration import Calibration
from vision.frames import Frame
from vision.reading import Mount
from vision.tracker.outcomes import Blind, Event, Throw, ThrowAgain, Wanted
from vision.tracker.session import Session
from vision.tracker.sighting import Sighting
from vision.tracker.viewer import Viewer
from vision.tracker.visibility import is_lit


class Tracker:
    """Reports each throw once. It follows dice that move, reads them when they stop, and dozes in between."""

    def __init__(self, mount: Mount, calibration: Calibration | None = None) -> None:
        self._viewer = Viewer(mount, calibration)
        self.wanted = Wanted()
        self._session: Session | None = None
        self._owes_blind = False
        self.known_until = 0.0
        """Every event from before this time has been reported."""

    @property
    def counts(self) -> frozenset[int]:
        return self.wanted.counts

    def want(self, wanted: Wanted) -> None:
        """Sets what the game asks for now. Safe from any thread."""
        self.wanted = wanted

    def expect(self, counts: Collection[int]) -> None:
        """Sets the numbers of dice that make a throw now; none means any. Safe from any thread."""
        self.want(Wanted(frozenset(counts), max(counts, default=0)))

    def start_afresh(self) -> None:
        """Takes whatever the next frame shows to be lying there already, and then reports a `Blind`."""
        self._owes_blind = self._owes_blind or bool(self._session and self._session.has_seen)
        self._session = None

    @property
    def latest(self) -> Sighting | None:
        """The frame last read: after a report, the one reported."""
        return self._session.latest if self._session else None

    def see(self, frame: Frame) -> Throw | ThrowAgain | None:
        """Like `watch`, for those who care only for throws."""
        return next((event for event in self.watch(frame) if isinstance(event, Throw | ThrowAgain)), None)

    def watch(self, frame: Frame) -> list[Event]:
        """What this frame shows to have happened, in order of time."""
        events: list[Event] = []
        if self._session and self._session.fits(frame):
            events = self._session.look(frame, self.wanted)
        else:
            self.start_afresh()
            if is_lit(frame.thumbnail):
                self._session = Session(self._viewer, frame, self.wanted)
            if self._owes_blind:
                events, self._owes_blind = [Blind(min(self.known_until, frame.time))], False
        self.known_until = self._session.known_until if self._session else frame.time
        return events
