"""Puts frames to the reader, cut to the calibrated window."""

import time
from collections.abc import Collection

from vision.calibration import Calibration
from vision.frames import Frame
from vision.reader import read_dice
from vision.reading import Mount, Picture, Reading, Trouble
from vision.tracker.sighting import Sighting


class Viewer:
    def __init__(self, mount: Mount, calibration: Calibration | None) -> None:
        self._mount = mount
        self._saved = calibration
        self._fitting: Calibration | None = None

    def read(self, frame: Frame, counts: Collection[int], die_side: float | None) -> Sighting:
        """The reading is sure only of a number of dice in `counts`, if there are any."""
        picture = frame.picture
        self._fitting = self._saved if self._saved and self._saved.fits(picture) else None
        if self._fitting:
            picture, die_side = self._fitting.window.cut(picture), self._fitting.die_side
        expected = min(counts) if len(counts) == 1 else None
        started = time.perf_counter()
        reading = read_dice(picture, expected=expected, mount=self._mount, die_side=die_side)
        ms = 1000 * (time.perf_counter() - started)
        if reading.sure and counts and (seen := len(reading.faces)) not in counts:
            wanted = " or ".join(map(str, sorted(counts)))
            reason = f"saw {seen} {'die' if seen == 1 else 'dice'}, expected {wanted}"
            reading = Reading(dice=reading.dice, trouble=Trouble.WRONG_COUNT, reason=reason)
        return Sighting(frame.time, picture, self.glimpse(frame), reading, ms)

    def glimpse(self, frame: Frame) -> Picture:
        if self._fitting is None:
            return frame.glimpse
        return self._fitting.window.cut(frame.glimpse, frame.glimpse.shape[1] / self._fitting.picture_size[0])
