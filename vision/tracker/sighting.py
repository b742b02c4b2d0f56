"""A frame that has been read, and how its dice compare with another's."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.reading import Die, Picture, Reading, Trouble

_FACE_REACH = 0.4  # sides from a die's centre that are all face, however it is turned
_OUTLINE_REACH = 0.6  # and that take in its outline, which is all that a faceless one shows
_STAY_REACH = 0.2  # sides that a die may seem to drift under a hand-held camera
_PATCH_SIDE = 40  # pixels to which a side is scaled for comparing
_SAME_PIXELS = 0.8  # correlation; light scales a face's pixels, which leaves this near 1
_SAME_PLACE = 0.1  # sides by which the reader's centres may jitter


@dataclass(frozen=True)
class Sighting:
    time: float
    picture: Picture
    thumbnail: Picture
    reading: Reading
    ms: float
    view: Picture
    """The thumbnail of the whole frame. The other two pictures are cut to the calibrated window."""

    @cached_property
    def clear_dice(self) -> tuple[Die, ...]:
        return tuple(die for die in self.reading.dice if die.trouble is None)

    @cached_property
    def pips(self) -> Counter[int]:
        return Counter(die.pips for die in self.clear_dice)

    @property
    def thumbnail_scale(self) -> float:
        return float(self.thumbnail.shape[1] / self.picture.shape[1])

    @property
    def has_faceless(self) -> bool:
        return any(not die.pips for die in self.reading.dice)

    def faceless_die(self, shape: NDArray[np.uint8]) -> Die:
        """An unclear die without pips, round this mask of the thumbnail."""
        left, top, width, height = (length / self.thumbnail_scale for length in cv2.boundingRect(shape))
        right, bottom = left + width, top + height
        return Die(0, ((left, top), (right, top), (right, bottom), (left, bottom)), Trouble.UNCLEAR)

    def offset(self, die: Die) -> complex:
        """From the middle of the picture to the die, in pixels."""
        rows, columns = self.picture.shape[:2]
        return complex(*die.centre) - complex(columns - 1, rows - 1) / 2

    def around_dice(self, reach: float, dice: Sequence[Die] | None = None) -> NDArray[np.uint8]:
        """A mask of the thumbnail, to so many sides from each die's centre."""
        mask = np.zeros(self.thumbnail.shape[:2], np.uint8)
        for die in self.reading.dice if dice is None else dice:
            x, y, side = (round(length * self.thumbnail_scale) for length in (*die.centre, die.side))
            cv2.circle(mask, (x, y), math.ceil(reach * side), 255, cv2.FILLED)
        return mask

    def shows_in(self, other: Picture, die: Die) -> bool:
        """Whether this die lies just there in another picture too, whatever the reader would make of it."""
        reach = _FACE_REACH if die.pips else _OUTLINE_REACH
        face, place = _patch(self.picture, die, reach), _patch(other, die, reach + _STAY_REACH)
        return bool(cv2.matchTemplate(place, face, cv2.TM_CCOEFF_NORMED).max() > _SAME_PIXELS)

    def shows_any_in(self, other: Picture) -> bool:
        """Whether any of its dice lies just there in another picture too."""
        return any(self.shows_in(other, die) for die in self.reading.dice)


def moved_as_one(before: Sequence[Die], after: Sequence[Die]) -> bool:
    """Whether several dice lie to each other as they did, whatever their faces."""
    blank = ([replace(die, pips=0) for die in dice] for dice in (before, after))
    return len(after) > 1 and common_shift(*blank) is not None


def common_shift(before: Sequence[Die], after: Sequence[Die]) -> NDArray[np.float64] | None:
    """How far the dice have moved as one, in pixels. None unless they are the same dice, laid the same."""
    if not after or sorted(die.pips for die in before) != sorted(die.pips for die in after):
        return None
    then, now = (np.array([die.centre for die in dice]) for dice in (before, after))
    shift: NDArray[np.float64] = now.mean(axis=0) - then.mean(axis=0)
    for die, place in zip(after, now - shift, strict=True):
        nearest = min(math.dist(place, twin.centre) for twin in before if twin.pips == die.pips)
        if nearest > _SAME_PLACE * die.side:
            return None
    return shift


def _patch(picture: Picture, die: Die, reach: float) -> cv2.typing.MatLike:
    """The grey square round a die, at one scale whatever the picture's."""
    size, step = 2 * round(reach * _PATCH_SIDE) + 1, die.side / _PATCH_SIDE
    left, top = (middle - step * (size - 1) / 2 for middle in die.centre)
    to_picture = np.array([(step, 0, left), (0, step, top)])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    patch = cv2.warpAffine(picture, to_picture, (size, size), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cv2.blur(cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY), (3, 3))
