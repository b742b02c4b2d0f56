"""What the reader answers: faces, or why it is unsure."""

import math
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Picture: TypeAlias = NDArray[np.uint8]
"""Rows of 8-bit blue, green and red, as OpenCV decodes them."""

Point: TypeAlias = tuple[float, float]


class Mount(StrEnum):
    """Where the camera is, seen from the dice."""

    ABOVE = "above"
    BELOW = "below"

    def top_face(self, seen: int) -> int:
        return seen if self is Mount.ABOVE else 7 - seen


class Trouble(StrEnum):
    """The kinds of reason for refusing a picture."""

    NO_DICE = "no_dice"
    WRONG_COUNT = "wrong_count"
    UNCLEAR = "unclear"
    NOT_FLAT = "not_flat"
    CUT_OFF = "cut_off"
    GLARE = "glare"
    TOO_STEEP = "too_steep"
    TOO_SMALL = "too_small"
    TOO_MANY = "too_many"


@dataclass(frozen=True)
class Die:
    """One face that the camera sees, in the picture's pixels."""

    pips: int
    corners: tuple[Point, Point, Point, Point]
    trouble: Trouble | None = None
    check: str | None = None
    """The name of the check that found the trouble."""

    @property
    def centre(self) -> Point:
        return sum(x for x, _ in self.corners) / 4, sum(y for _, y in self.corners) / 4

    @property
    def side(self) -> float:
        first, second, third, _ = self.corners
        return math.sqrt(math.dist(first, second) * math.dist(second, third))


@dataclass(frozen=True)
class Reading:
    """Top faces in ascending order, or no faces and the reason.

    `dice` is all that was seen, also on a refusal. `reason` never names a face.
    """

    faces: tuple[int, ...] = ()
    dice: tuple[Die, ...] = ()
    trouble: Trouble | None = None
    reason: str = ""
    unread: Die | None = None
    """The one die to ask about, where all that are expected lie flat and every other is read surely."""
    known: tuple[int, ...] = ()
    """Beside an `unread` die, the top faces of the others in ascending order."""

    @property
    def sure(self) -> bool:
        return self.trouble is None
