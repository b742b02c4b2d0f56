"""Turns frames into throws."""

import time
from collections.abc import Collection

from vision.calibration import Calibration, Window
from vision.frames import Frame
from vision.reader import read_dice
from vision.reading import Mount, Picture, Reading, Trouble
from vision.tracker.memory import Memory
from vision.tracker.motion import Motion, differs, is_lit, motion_between
from vision.tracker.outcomes import Throw, ThrowAgain, evidence
from vision.tracker.rest import REST_SECONDS, Agreement
from vision.tracker.sighting import Sighting

_DOZE_SECONDS = 0.06  # between glimpses of a still table: every other frame
_PATIENCE_SECONDS = 0.7  # for a cocked die to drop, or a hand to leave, before "throw again"
_STUBBORN_SECONDS = 1.0  # of agreement, after which whatever still moves is taken to be no die


class Tracker:
    """Reports each throw once. It reads frames only while something happens, and dozes in between."""

    def __init__(self, mount: Mount, calibration: Calibration | None = None) -> None:
        self._mount = mount
        self._calibration = calibration
        self.counts: frozenset[int] = frozenset()
        self.start_afresh()

    def expect(self, counts: Collection[int]) -> None:
        """Sets the numbers of dice that make a throw now; none means any. Safe from any thread."""
        self.counts = frozenset(counts)

    def start_afresh(self) -> None:
        """Takes whatever the next frame shows to be lying there already."""
        self.latest: Sighting | None = None
        self._memory: Memory | None = None
        self._agreement = Agreement()
        self._counts = self.counts
        self._die_side = 0.0
        self._dozing = False
        self._glimpsed_at = self._stirred_at = 0.0

    def see(self, frame: Frame) -> Throw | ThrowAgain | None:
        if self._dozing and self._dozes_through(frame):
            return None
        self._glimpsed_at = frame.time
        if not is_lit(frame.glimpse) and self._memory is None:
            return None
        counts_changed, self._counts = self._counts != (counts := self.counts), counts
        before, sighting = self.latest, self._read(frame)
        self.latest = sighting
        if self._memory is None or before is None or before.picture.shape != sighting.picture.shape:
            self._memory, self._stirred_at = Memory(sighting, self._mount), frame.time
            before = sighting
        if counts_changed:
            self._memory.drop_refusal()

        if sighting.clear_dice:
            self._die_side = sighting.clear_dice[0].side
        motion = motion_between(before, sighting, self._die_side) if self._die_side else Motion()
        if motion.near_dice or motion.loose or (self._dozing and not sighting.reading.sure):
            self._stirred_at = frame.time
        self._dozing = False
        self._memory.note(sighting, motion)
        return self._judge(sighting, self._memory)

    def _judge(self, sighting: Sighting, memory: Memory) -> Throw | ThrowAgain | None:
        reading, calm = sighting.reading, sighting.time - self._stirred_at
        agreed = self._agreement.add(sighting.time, reading)
        if reading.trouble is None:
            # With fewer dice than there may be, another could still be rolling or under a hand.
            complete = self._is_full(sighting) or calm >= REST_SECONDS or agreed >= _STUBBORN_SECONDS
            if agreed < REST_SECONDS or not complete:
                return None
            self._doze()
            if memory.was_thrown(sighting):
                memory.accept(sighting, max(self._counts, default=None))
                return Throw(reading.faces, evidence(sighting.picture, reading), sighting.ms)
        else:
            if calm < _PATIENCE_SECONDS:
                return None
            self._doze()
            if memory.was_thrown_badly(sighting):
                memory.refuse(sighting)
                return ThrowAgain(reading.trouble, reading.reason, sighting.ms)
        memory.pass_over(sighting)
        return None

    def _doze(self) -> None:
        self._dozing = True
        self._agreement.clear()

    def _dozes_through(self, frame: Frame) -> bool:
        if frame.time - self._glimpsed_at < _DOZE_SECONDS:
            return True
        self._glimpsed_at = frame.time
        assert self.latest is not None
        glimpse = self._window_of_glimpse(frame)
        if glimpse.shape != self.latest.glimpse.shape:
            return False
        # While all the dice lie untouched, nothing in the room matters.
        watched = self.latest.around_dice(0.4) if self._is_full(self.latest) else None
        return not differs(self.latest.glimpse, glimpse, watched)

    def _is_full(self, sighting: Sighting) -> bool:
        return sighting.reading.sure and len(sighting.reading.faces) == max(self.counts, default=None)

    def _read(self, frame: Frame) -> Sighting:
        picture, die_side, counts = frame.picture, None, sorted(self._counts)
        self._window: Window | None = None
        if self._calibration and self._calibration.fits(picture):
            self._window, die_side = self._calibration.window, self._calibration.die_side
            picture = self._window.cut(picture)
        expected = counts[0] if len(counts) == 1 else None
        started = time.perf_counter()
        reading = read_dice(picture, expected=expected, mount=self._mount, die_side=die_side)
        ms = 1000 * (time.perf_counter() - started)
        if reading.sure and counts and (seen := len(reading.faces)) not in counts:
            reason = f"saw {seen} {'die' if seen == 1 else 'dice'}, expected {' or '.join(map(str, counts))}"
            reading = Reading(dice=reading.dice, trouble=Trouble.WRONG_COUNT, reason=reason)
        return Sighting(frame.time, picture, self._window_of_glimpse(frame), reading, ms)

    def _window_of_glimpse(self, frame: Frame) -> Picture:
        if self._window is None or self._calibration is None:
            return frame.glimpse
        return self._window.cut(frame.glimpse, frame.glimpse.shape[1] / self._calibration.picture_size[0])
