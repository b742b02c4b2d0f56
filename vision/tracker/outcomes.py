"""What the tracker reports."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from vision.pictures import to_jpeg
from vision.reading import Die, Picture, Reading, Trouble

_CROP_PIXELS = 160
_CROP_MARGIN = 0.08  # of the side: shows the die's edge, but not the room behind it


@dataclass(frozen=True)
class Throw:
    """The top faces of all dice in view, ascending. Kept out of `repr`, so that no log gives them away.

    `evidence` is a JPEG of the dice alone, in the same order. `ms` is the reader's time on that frame.
    """

    faces: tuple[int, ...] = field(repr=False)
    evidence: bytes = field(default=b"", repr=False)
    ms: float = 0


@dataclass(frozen=True)
class ThrowAgain:
    """Dice were thrown and came to rest, but can't be trusted. `reason` names no face."""

    trouble: Trouble
    reason: str
    ms: float = 0


def evidence(picture: Picture, reading: Reading) -> bytes:
    dice = sorted(reading.dice, key=lambda die: die.pips)
    seen_from_below = tuple(die.pips for die in dice) != reading.faces
    return to_jpeg(np.hstack([_crop(picture, die) for die in (dice[::-1] if seen_from_below else dice)]))


def _crop(picture: Picture, die: Die) -> Picture:
    near = _CROP_PIXELS * _CROP_MARGIN / (1 + 2 * _CROP_MARGIN)
    far = _CROP_PIXELS - near
    upright = np.array([(near, near), (far, near), (far, far)], np.float32)
    transform = cv2.getAffineTransform(np.array(die.corners[:3], np.float32), upright)
    return np.asarray(cv2.warpAffine(picture, transform, (_CROP_PIXELS, _CROP_PIXELS)), np.uint8)
