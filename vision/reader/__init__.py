"""Reads the dice in one picture: pips, then layouts, then a check of each face."""

import math

from vision.reader.pyramid import Pyramid
from vision.reader.search import find_faces
from vision.reader.verdict import judge
from vision.reading import Mount, Picture, Reading

__all__ = ["read_dice"]

# In pixels. The search starts on a small copy, and sharpens it only while dice could be hiding.
_FIRST_SEARCH = 320_000
_LAST_SEARCH = 3_300_000
# A die's side in the copy searched: enough to trust an answer, and so much that more would not help.
_ENOUGH_PIXELS = 27
_PLENTY_OF_PIXELS = 40


def read_dice(
    picture: Picture,
    *,
    expected: int | None = None,
    mount: Mount = Mount.ABOVE,
    die_side: float | None = None,
) -> Reading:
    """The top faces of `expected` dice, or of any number. A known `die_side` in pixels only saves time."""
    pyramid = Pyramid(picture)
    first, last = pyramid.level_within(_FIRST_SEARCH), pyramid.level_within(_LAST_SEARCH)
    if die_side:
        last = min(first, max(last, int(math.log2(die_side / _ENOUGH_PIXELS))))
    for level in range(first, last - 1, -1):
        faces = find_faces(pyramid, level)
        reading = judge(faces, complex(picture.shape[1], picture.shape[0]), expected, mount)
        smallest = min((die.side for die in reading.dice if not die.trouble), default=0) / 2**level
        if smallest >= (_ENOUGH_PIXELS if reading.sure else _PLENTY_OF_PIXELS):
            break
    return reading
