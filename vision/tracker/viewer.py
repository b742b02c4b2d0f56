"""Puts frames to the reader, cut to the calibrated window."""

import time
from collections.abc import Collection, Sequence
from dataclasses import replace

import cv2

from vision.calibration import Calibration
from vision.frames import Frame
from vision.reader import read_dice
from vision.reading import Die, Mount, Picture, Reading, Trouble
from vision.tracker.sighting import Sighting

_PAINT_REACH = 0.7  # sides from a die's middle to its corners


class Viewer:
    def __init__(self, mount: Mount, calibration: Calibration | None) -> None:
        self.mount = mount
        self._saved = calibration
        self._fitting: Calibration | None = None

    def read(
        self,
        frame: Frame,
        counts: Collection[int],
        die_side: float | None,
        without: Collection[Die] = (),
        within: Sequence[int] | None = None,
    ) -> Sighting:
        """Reads the frame, and is sure only of a number of dice in `counts`, if there are any.

        The dice `without` are painted over first. `within` is the part of the thumbnail to read.
        """
        self._fitting = self._saved if self._saved and self._saved.fits(frame.picture) else None
        picture, die_side = self.picture(frame), self._fitting.die_side if self._fitting else die_side
        thumbnail, started = self.thumbnail(frame), time.perf_counter()
        scale = picture.shape[1] / thumbnail.shape[1]
        left, top, width, height = (round(scale * each) for each in within or (0, 0, *picture.shape[1::-1]))
        part = _painted_over(picture, without)[top : top + height, left : left + width]
        reading = (
            read_dice(part, expected=counts, mount=self.mount, die_side=die_side)
            if part.size
            else Reading(trouble=Trouble.NO_DICE)
        )
        reading = replace(reading, dice=tuple(_moved(die, left, top) for die in reading.dice))
        ms = 1000 * (time.perf_counter() - started)
        return Sighting(frame.time, picture, thumbnail, reading, ms, frame.thumbnail)

    def picture(self, frame: Frame) -> Picture:
        return self._fitting.window.cut(frame.picture) if self._fitting else frame.picture

    def thumbnail(self, frame: Frame) -> Picture:
        if self._fitting is None:
            return frame.thumbnail
        return self._fitting.window.cut(
            frame.thumbnail, frame.thumbnail.shape[1] / self._fitting.picture_size[0]
        )


def _moved(die: Die, right: float, down: float) -> Die:
    first, second, third, fourth = ((x + right, y + down) for x, y in die.corners)
    return replace(die, corners=(first, second, third, fourth))


def _painted_over(picture: Picture, dice: Collection[Die]) -> Picture:
    painted = picture.copy() if dice else picture
    for die in dice:
        x, y = map(round, die.centre)
        cv2.circle(painted, (x, y), round(_PAINT_REACH * die.side), cv2.mean(picture)[:3], cv2.FILLED)
    return painted
