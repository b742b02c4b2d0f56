"""One picture at every halving of its size."""

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.reader.pips import Pips, find_pips, merge_pips
from vision.reader.square import Square
from vision.reading import Picture

# In pixels: a smaller picture cannot hold a pip with face around it.
_SHORTEST_SIDE = 12
# OpenCV samples no picture over 32,767 pixels long, and a search samples up to four times its own length.
_LONGEST_SIDE = 8000

PATCH_PIXELS = 40
# The rest of a patch shows the die's outline, its side faces and its neighbours.
FACE_PIXELS = 25

# In a spot's radii: a ring just outside it, and rings that reach past any die that it could be on.
_RINGS = np.outer([1.6, 4, 8, 12], np.exp(2j * np.pi * np.arange(12) / 12))
# Open ground is within so many grey levels of one colour, at this share of the places on those rings.
_SAME_GROUND, _OPEN = 14, 0.7


def _is_too_long(level: Picture) -> bool:
    return bool(max(level.shape) > _LONGEST_SIDE)


class Pyramid:
    def __init__(self, picture: Picture) -> None:
        self.levels = [picture]
        while min(self.levels[-1].shape[:2]) >= 2 * _SHORTEST_SIDE or _is_too_long(self.levels[-1]):
            self.levels.append(np.asarray(cv2.pyrDown(self.levels[-1]), np.uint8))
        self._colours: dict[int, Picture] = {}
        self._found: list[Pips] = []
        self._searched_from = len(self.levels)

    def level_within(self, pixels: int) -> int:
        """The sharpest level that has no more than so many pixels."""
        return sum(level.size > pixels * 3 or _is_too_long(level) for level in self.levels[:-1])

    def pips(self, finest: int) -> Pips:
        """The spots that show at level `finest` or a coarser one. Each call may go finer than the last."""
        if finest < self._searched_from:
            for level in set(range(max(finest - 1, 0), len(self.levels))) - self._colours.keys():
                self._colours[level] = np.asarray(
                    cv2.cvtColor(self.levels[level], cv2.COLOR_BGR2YCrCb), np.uint8
                )
            self._found.append(find_pips(self._colours, list(range(finest, self._searched_from))))
            self._searched_from = finest
        return merge_pips(self._found)

    def on_open_ground(self, pips: Pips) -> NDArray[np.bool_]:
        """The spots whose surround runs on far beyond any die, such as the dots of a cloth."""
        colours = self._colours[self._searched_from]
        places = (pips.places + _RINGS[..., None] * pips.radii) / 2**self._searched_from
        rows, columns = (
            np.clip(np.rint(part), 0, length - 1).astype(int)
            for part, length in zip((places.imag, places.real), colours.shape, strict=False)
        )
        near, *far = colours[rows, columns]
        steps = np.abs(np.concatenate(far) - np.median(near, axis=0)).max(axis=2)
        return np.asarray((steps < _SAME_GROUND).mean(axis=0) > _OPEN)

    def scaled(self, scale: float) -> Picture:
        """The whole picture at this share of its size."""
        level = min(int(-math.log2(scale)), len(self.levels) - 1)
        rest = scale * 2**level
        rows, columns = (math.ceil(length * rest) for length in self.levels[level].shape[:2])
        return np.asarray(cv2.resize(self.levels[level], (columns, rows)), np.uint8)

    def patch(self, square: Square) -> Picture:
        """The square and its surroundings, upright and at a fixed size."""
        shrink = max(square.side / FACE_PIXELS, 1)
        level = min(int(math.log2(shrink) + 0.25), len(self.levels) - 1)
        across, down = (square.seen(way / FACE_PIXELS / 2**level) for way in (1, 1j))
        origin = square.centre / 2**level - (across + down) * (PATCH_PIXELS - 1) / 2
        patch = cv2.warpAffine(
            self.levels[level],
            np.array([[across.real, down.real, origin.real], [across.imag, down.imag, origin.imag]]),
            (PATCH_PIXELS, PATCH_PIXELS),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        return np.asarray(patch, np.uint8)
