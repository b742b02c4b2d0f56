"""A table with a patterned cloth under a propped phone, and a tracker that watches it."""

from dataclasses import replace
from random import Random

import cv2
import numpy as np

from vision.frames import FRAME_RATE, Frame
from vision.reading import Mount
from vision.simulator.landing import land
from vision.simulator.scene import CANVAS, Cube, Cup, DieStyle, Lens
from vision.simulator.shapes import draw_die
from vision.tracker import Throw, ThrowAgain, Tracker, Wanted

BLANK = DieStyle(pips=DieStyle().body)
_LENS = Lens(depth=400, view=34)
_SKIN = (120, 145, 195)
_AWAY = 170  # millimetres from the middle, where nothing shows


def gingham():
    stripes = np.arange(CANVAS) // 40 % 2
    return np.uint8(np.array([(175, 185, 185), (150, 125, 95), (125, 70, 30)])[stripes[:, None] + stripes])


class Kitchen:
    """Each gesture answers with the throws that were reported during it."""

    def __init__(self, in_play=5, *, seed=0, secret=False, shaky=False, reading_seconds=0):
        self.tracker = Tracker(Mount.ABOVE)
        self.tracker.want(Wanted(frozenset(range(1, in_play + 1)), in_play, secret))
        self.cloth, self.dice, self.smudged = gingham(), [], []
        self._random, self._frames, self._offset, self._shaky = Random(seed), 0, 0, shaky
        self._reading_seconds = reading_seconds
        self.wait(0.3)

    def wait(self, seconds):
        return [report for _ in range(round(seconds * FRAME_RATE)) for report in self._show(self.dice)]

    def throw(self, *faces, style=None, smudged=0, rolling_out=0, seconds=1.2):
        """The first dice are `smudged`, the last are `rolling_out`, and the rest lie for `seconds`."""
        cubes = [Cube(7 - face, style=style or DieStyle()) for face in faces]  # drawn from beneath
        thrown = land(cubes, Cup(radius=75), self._random, beside=self.dice, touching=0)
        lying = thrown[: len(thrown) - rolling_out]
        ends, reports = [*lying, *(replace(die, x=_AWAY) for die in thrown[len(lying) :])], []
        for left in np.linspace(1, 0.1, 9) ** 1.5:
            rolling = [replace(die, y=die.y - 130 * left, tilt=9 * left, yaw=die.yaw + left) for die in ends]
            reports += self._show([*self.dice, *rolling])
        self.dice += lying
        self.smudged += lying[:smudged]
        return reports + self.wait(seconds)

    def gather(self, *keep, frames=12, seconds=0.4):
        """A hand takes all dice but those at these indices."""
        kept, reports = [self.dice[index] for index in keep], []
        for reach in np.linspace(0, 1, frames // 2):
            reports += self._show(self.dice, reach)
        self.dice = kept
        for reach in np.linspace(1, 0, frames // 2):
            reports += self._show(self.dice, reach)
        return reports + self.wait(seconds)

    def knock(self):
        """The phone wobbles, and comes to stand a little aside."""
        reports = []
        for step in 14, -20, 15, -9, 7:
            self._offset += step
            reports += self._show(self.dice)
        return reports + self.wait(1.2)

    def _show(self, dice, hand=0):
        picture = self.cloth.copy()
        for die in dice:
            draw_die(picture, _LENS, die)
            if die in self.smudged:
                middle = np.rint(_LENS.project((die.x, die.y, 0))).astype(int)
                cv2.ellipse(picture, middle + 6, (15, 9), 30, 0, 360, (255,) * 3, cv2.FILLED)
        if hand:
            cv2.line(picture, (360, -200), (360, round(580 * hand) - 200), _SKIN, 420)
        self._frames += 1
        latest = self.tracker.latest
        if latest and self._frames / FRAME_RATE < latest.time + self._reading_seconds:
            return []
        sway = self._shaky * 9 * np.array([np.sin(self._frames / 5), np.cos(self._frames / 4)])
        shift = np.column_stack([np.eye(2), sway + self._offset])
        picture = cv2.warpAffine(picture, shift, (CANVAS, CANVAS), borderMode=cv2.BORDER_REFLECT)
        events = self.tracker.watch(Frame(self._frames / FRAME_RATE, cv2.GaussianBlur(picture, (3, 3), 0.7)))
        return [event for event in events if isinstance(event, Throw | ThrowAgain)]
