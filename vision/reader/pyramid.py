"""One picture at every halving of its size."""

import math

import cv2
import numpy as np

from vision.reader.pips import Pips, find_pips, merge_pips
from vision.reader.square import Square
from vision.reading import Picture

# In pixels: a smaller picture cannot hold a pip with face around it.
_SHORTEST_SIDE = 12

PATCH_PIXELS = 40
# The rest of a patch shows the die's outline, its side faces and its neighbours.
_FACE_PIXELS = 25


class Pyramid:
    def __init__(self, picture: Picture) -> None:
        self.levels = [picture]
        while min(self.levels[-1].shape[:2]) >= 2 * _SHORTEST_SIDE:
            self.levels.append(np.asarray(cv2.pyrDown(self.levels[-1]), np.uint8))
        self._pips: dict[int, Pips] = {}

    def level_within(self, pixels: int) -> int:
        """The sharpest level that has no more than so many pixels."""
        return sum(level.size > pixels * 3 for level in self.levels[:-1])

    def pips(self, finest: int) -> Pips:
        """The spots that show at level `finest` or a coarser one."""
        wanted = range(finest, len(self.levels))
        for level in set(wanted) - set(self._pips):
            self._pips[level] = find_pips(
                self._grey(level), 2**level, self._grey(level - 1) if level else None
            )
        return merge_pips([self._pips[level] for level in wanted])

    def _grey(self, level: int) -> Picture:
        return np.asarray(cv2.cvtColor(self.levels[level], cv2.COLOR_BGR2GRAY), np.uint8)

    def patch(self, square: Square) -> Picture:
        """The square and its surroundings, upright and at a fixed size."""
        shrink = max(square.side / _FACE_PIXELS, 1)
        level = min(int(math.log2(shrink) + 0.25), len(self.levels) - 1)
        step = square.edge / _FACE_PIXELS / 2**level
        origin = square.centre / 2**level - step * (1 + 1j) * (PATCH_PIXELS - 1) / 2
        patch = cv2.warpAffine(
            self.levels[level],
            np.array([[step.real, -step.imag, origin.real], [step.imag, step.real, origin.imag]]),
            (PATCH_PIXELS, PATCH_PIXELS),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        return np.asarray(patch, np.uint8)
