"""A table with a patterned cloth under a propped phone, and a tracker that watches it."""

from dataclasses import replace
from random import Random

import cv2
import numpy as np

from tests.vision.watching import BLANK, REPORTS
from vision.frames import FRAME_RATE, Frame
from vision.reading import Mount
from vision.simulator.landing import land
from vision.simulator.scene import CANVAS, Cube, Cup, DieStyle, Hand, Lens
from vision.simulator.shapes import disc, draw_die, draw_hand, fill
from vision.tracker import Tracker, Wanted

_LENS = Lens(depth=400, view=34)
_SKIN, _LEATHER = (120, 145, 195), (30, 40, 70)
_AWAY = 170  # millimetres from the middle, where nothing shows
_PALM = 28 + 110j  # from the tip of the forefinger


def gingham():
    stripes = np.arange(CANVAS) // 40 % 2
    return np.uint8(np.array([(175, 185, 185), (150, 125, 95), (125, 70, 30)])[stripes[:, None] + stripes])


class Kitchen:
    """Each gesture answers with the throws, refusals and questions that were reported during it."""

    def __init__(self, in_play=5, *, seed=0, secret=False, shaky=False, reading_seconds=0):
        self.tracker = Tracker(Mount.ABOVE)
        self.tracker.want(Wanted(frozenset(range(1, in_play + 1)), in_play, secret))
        self.cloth, self.dice, self.smudged = gingham(), [], []
        self._random, self._frames, self._offset, self._shaky = Random(seed), 0, 0, shaky
        self._reading_seconds = reading_seconds
        self._hand = _AWAY * 1j
        self.wait(0.3)

    def wait(self, seconds):
        return [report for _ in range(round(seconds * FRAME_RATE)) for report in self._show(self.dice)]

    def throw(self, *faces, blank=0, smudged=0, rolling_out=0, touching=0, seconds=1.2):
        """The first dice are `blank` or `smudged`, and the last `rolling_out`. They lie for `seconds`."""
        thrown = land(_cubes(faces, blank), Cup(radius=75), self._random, beside=self.dice, touching=touching)
        lying = thrown[: len(thrown) - rolling_out]
        ends, reports = [*lying, *(replace(die, x=_AWAY) for die in thrown[len(lying) :])], []
        for left in np.linspace(1, 0.1, 9) ** 1.5:
            reports += self._show([*self.dice, *(_rolling(die, -130, left) for die in ends)])
        self.dice += lying
        self.smudged += lying[:smudged]
        return reports + self.wait(seconds)

    def toss(self, *faces, keep=0, blank=0, seconds):
        """A hand that stays in view scoops up the dice after the first `keep`, tosses them, and hovers."""
        reports = self._reach(np.mean([_place(die) for die in self.dice[keep:]] or [0]) - _PALM, 5)
        del self.dice[keep:]
        reports += self._reach(80j - _PALM, 5)
        ends = land(_cubes(faces, blank), Cup(y=-35, radius=38), self._random, touching=0)
        for left in np.linspace(1, 0.1, 8) ** 1.5:
            self._hand += 9j
            reports += self._show([*self.dice, *(_rolling(die, 95, left) for die in ends)])
        self.dice += ends
        for _ in range(round(seconds * FRAME_RATE)):
            self._hand += 1.5 * np.exp(0.5j * self._frames)
            reports += self._show(self.dice)
        return reports

    def turn_over(self, index, to, *, out_of_view):
        """Fingers pick a die up, and set it down a little further on with the face `to` on top."""
        die = self.dice[index]
        reports = self._reach(_place(die) + 3j, 8)
        self.dice.remove(die)
        reports += self._reach(_AWAY * 1j if out_of_view else self._hand + 25j, 8, holding=die)
        reports += self.wait(0.4 * out_of_view)
        (end,) = land(_cubes([to]), Cup(radius=75), self._random, beside=self.dice, touching=0)
        reports += self._reach(_place(end) + 3j, 8, holding=end)
        self.dice.append(end)
        return reports + self.wait(0.1) + self.withdraw()

    def withdraw(self):
        return self._reach(_AWAY * 1j, 8) + self.wait(1.2)

    def shake_under_cup(self, *faces):
        """A cup comes down on the last dice, is shaken on the table, and lifts to show these faces."""
        kept, reports = self.dice[: -len(faces)], []
        spot = np.mean([_place(die) for die in self.dice[len(kept) :]])
        for step in np.linspace(-_AWAY * 1j, spot, 6):
            reports += self._show(self.dice, cup=step)
        for turn in range(24):
            reports += self._show(kept, cup=spot + 6 * np.exp(1j * turn))
        under = Cup(spot.real, spot.imag, radius=38)
        self.dice = kept + land(_cubes(faces), under, self._random, beside=kept, touching=0)
        for step in np.linspace(spot, -_AWAY * 1j, 6):
            reports += self._show(self.dice, cup=step)
        return reports + self.wait(1.2)

    def gather(self, *keep, frames=12, seconds=0.4):
        """An arm takes all dice but those at these indices."""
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

    def _reach(self, place, frames, holding=None):
        reports = []
        for step in np.linspace(self._hand, place, frames + 1)[1:]:
            self._hand = step
            held = [replace(holding, x=step.real, y=step.imag - 3)] if holding else []
            reports += self._show([*self.dice, *held])
        return reports

    def _show(self, dice, arm=0, cup=None):
        self._frames += 1
        latest = self.tracker.latest
        if latest and self._frames / FRAME_RATE < latest.time + self._reading_seconds:
            return []
        picture = self.cloth.copy()
        for die in dice:
            draw_die(picture, _LENS, die)
            if die in self.smudged:
                middle = np.rint(_LENS.project((die.x, die.y, 0))).astype(int)
                cv2.ellipse(picture, middle + 6, (15, 9), 30, 0, 360, (255,) * 3, cv2.FILLED)
        draw_hand(picture, _LENS, Hand(self._hand.real, self._hand.imag, 0))
        if arm:
            cv2.line(picture, (360, -200), (360, round(580 * arm) - 200), _SKIN, 420)
        if cup is not None:
            fill(picture, _LENS.project(disc(cup.real, cup.imag, 0, 46)), _LEATHER)
        sway = self._shaky * 9 * np.array([np.sin(self._frames / 5), np.cos(self._frames / 4)])
        shift = np.column_stack([np.eye(2), sway + self._offset])
        picture = cv2.warpAffine(picture, shift, (CANVAS, CANVAS), borderMode=cv2.BORDER_REFLECT)
        events = self.tracker.watch(Frame(self._frames / FRAME_RATE, cv2.GaussianBlur(picture, (3, 3), 0.7)))
        return [event for event in events if isinstance(event, REPORTS)]


def _cubes(faces, blank=0):
    """They are drawn from beneath, so they lie upside down."""
    return [Cube(7 - face, style=BLANK if at < blank else DieStyle()) for at, face in enumerate(faces)]


def _place(die):
    return complex(die.x, die.y)


def _rolling(die, start, left):
    """The die with this share of its way still to go, from `start` millimetres further down."""
    return replace(die, y=die.y + start * left, tilt=9 * left, yaw=die.yaw + left)
