"""Reads the dice in one picture: pips, then layouts, then a check of each face."""

import math
from collections.abc import Collection
from numbers import Integral
from os import PathLike

from vision.pictures import as_picture
from vision.reader.face_check import MODEL, SECOND_MODEL, FaceCheck
from vision.reader.pyramid import Pyramid
from vision.reader.search import find_faces
from vision.reader.verdict import MAX_DICE, judge
from vision.reader.view import View
from vision.reading import Mount, Picture, Reading

__all__ = ["MAX_DICE", "read_dice"]

# In pixels. The search starts on a small copy, and sharpens it only while dice could be hiding.
# Under the plate the window fills the picture, so dice are never a small part of it.
_FIRST_SEARCH = {Mount.ABOVE: 320_000, Mount.BELOW: 80_000}
_LAST_SEARCH = 3_300_000
# In pixels: the short side of a copy that shows some sign of any die on the window.
_WINDOW_PIXELS = 300
# A die's side in the copy searched: enough to trust an answer, and so much that more would not help.
_ENOUGH_PIXELS = 27
_PLENTY_OF_PIXELS = 40
# The same for an answer from below that has all the dice expected.
_ENOUGH_FOR_ALL = 14


def read_dice(
    picture: Picture | PathLike[str] | str,
    *,
    expected: int | Collection[int] | None = None,
    mount: Mount | str = Mount.ABOVE,
    die_side: float | None = None,
) -> Reading:
    """The top faces in a picture file, or in an 8-bit array of grey, BGR or BGRA.

    `expected` is the number of dice, or the numbers that there may be. A known `die_side` in pixels only
    saves time. Raises `PictureError` for a picture that can't be used, and `ValueError` for another argument.
    """
    counts = _counts(expected)
    if mount not in list(Mount):
        raise ValueError(f"The mount is 'above' or 'below', not {mount!r}.")
    if die_side and not 0 < die_side < math.inf:
        raise ValueError(f"A die's side is a number of pixels, not {die_side!r}.")
    return _read(Pyramid(as_picture(picture)), counts, Mount(mount), die_side)


def _counts(expected: int | Collection[int] | None) -> frozenset[int]:
    counts = [] if expected is None else expected if isinstance(expected, Collection) else [expected]
    if not all(isinstance(count, Integral) and int(count) >= 0 for count in counts):
        raise ValueError(f"Dice are expected in whole numbers, not {expected!r}.")
    return frozenset(counts)


def _read(pyramid: Pyramid, counts: frozenset[int], mount: Mount, die_side: float | None) -> Reading:
    first, last = pyramid.level_within(_FIRST_SEARCH[mount]), pyramid.level_within(_LAST_SEARCH)
    if die_side:
        last = min(first, max(last, int(math.log2(die_side / _ENOUGH_PIXELS))))
    rows, columns = pyramid.levels[0].shape[:2]
    below = mount is Mount.BELOW
    models = (MODEL,) if below else (MODEL, SECOND_MODEL)  # the box's light is even, and a Pi is slow
    check = FaceCheck(pyramid, *models)
    for level in range(first, last - 1, -1):
        pips = pyramid.pips(level)
        view = View(complex(columns, rows), mount, pips)
        faces = find_faces(pyramid, check, pips)
        reading = judge(faces, view, counts)
        smallest = min((die.side for die in reading.dice if not die.trouble), default=0) / 2**level
        has_all = below and len(reading.faces) == max(counts, default=None)
        if smallest >= (
            _ENOUGH_FOR_ALL if has_all else _ENOUGH_PIXELS if reading.sure else _PLENTY_OF_PIXELS
        ):
            break
        if below and not reading.dice and min(rows, columns) / 2**level >= _WINDOW_PIXELS:
            break
    if below and len(reading.dice) >= min(counts, default=0):
        return reading
    # A dark die on a dark ground may have been missed, beside one that was found.
    if (gain := max((face.gain for face in faces), default=1)) > 1:
        check = FaceCheck(pyramid, *models, gain=gain)
        brighter = judge(find_faces(pyramid, check, view.pips), view, counts)
        return max(reading, brighter, key=_dice_read) if not below or brighter.sure else reading
    return reading


def _dice_read(reading: Reading) -> int:
    return sum(not die.trouble for die in reading.dice)
