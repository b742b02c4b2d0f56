"""Looks for signs of a die on which no face was found, so that it is not left out of the answer."""

import math
from statistics import median

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.reader.pips import Floats
from vision.reader.square import Square
from vision.reader.view import OWN_REACH, View
from vision.reading import Picture

# So many spots like pips, within a side of one another, are on a die. Two are, if they have this share of a
# pip's size and contrast. One may be a lamp.
_FEWEST_STRAYS, _TWIN = 3, 0.85


def stray_pips(view: View) -> list[Square]:
    """Where pips belong to no face: on a die that stands on its edge, or has the colour of the cup.

    Only for under the plate, where nothing else has spots.
    """
    models = [die for die in view.dice if die.prediction.count > 1 and die.marks.fit_layout]
    if not models:
        return []
    side, free = models[0].square.side, view.off_the_dice(OWN_REACH)
    twins = view.like_pips(models[0], _TWIN, _TWIN)
    for spots, fewest in ((view.like_pips(models[0]), _FEWEST_STRAYS), (twins, 2)):
        places = view.pips.places[spots & free]
        crowd = max((places[np.abs(places - place) < side] for place in places), key=len, default=places)
        if len(crowd) >= fewest:
            return [Square(complex(crowd.mean()), side)]
    return []


# In pixels: a die's side in the copy that is searched.
_SIDE = 24
# In grey levels: the least by which a die stands out from the table, and the most between like colours.
_STANDS_OUT = 30
# In square sides: the least and most that a die covers, with its sides and its shadow.
_AREA = (0.75, 2.6)
# Its length over its width; and its share of the rectangle and of the circle round it. A coin fills more.
_LONGEST, _LEAST_OF_A_BOX, _MOST_OF_A_CIRCLE = 1.6, 0.7, 0.88
# The table round it stands out by no more than this share of what it does.
_BARE = 0.3
# The share of it that must have a colour, to be said to show it.
_SHOWS = 0.1
# More such things than this are the pattern of a cloth.
_MOST_BODIES = 5
_PARENT = 3  # in OpenCV's list of relations between outlines: only a hole has one
_GLINT = np.full(3, 255, np.float32)
_MARGINS = np.array([0.2, 0.4]) * _SIDE
_AROUND = np.exp(2j * np.pi * np.arange(32) / 32)


def bodies(view: View, *, has_all: bool) -> list[Square]:
    """Where things of a die's size and shape lie by themselves on the table, other than the dice.

    A glint that is large enough to hide a die counts too. But if the picture `has_all` the dice that there
    can be, a thing must have both their shape and their colour, or else a glint on it.
    """
    side = median(die.square.side for die in view.dice)
    picture = view.dice[0].pyramid.scaled(scale := min(_SIDE / side, 1))
    steps = _off_the_table(picture)
    found = []
    # Where a glint fades out on a dark die, a line of it has the colour of the table.
    things = cv2.morphologyEx(
        (steps > _STANDS_OUT).astype(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8)
    )
    # Not only the outermost: the edge of a tray or a sheet of paper stands out too.
    outlines, family = cv2.findContours(things, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)
    for outline in (each for at, each in enumerate(outlines) if family[0, at, _PARENT] < 0):
        if not _AREA[0] < cv2.contourArea(outline) / (side * scale) ** 2 < _AREA[1]:
            continue
        (x, y), radius = cv2.minEnclosingCircle(outline)
        square = Square(complex(x, y) / scale, side)
        if any(abs(die.square.centre - square.centre) < side for die in view.dice):
            continue
        inside = cv2.drawContours(np.zeros_like(steps), [outline], 0, (1,), cv2.FILLED) > 0
        ring = (complex(x, y) + np.outer(radius + _MARGINS, _AROUND)).astype(np.complex64)
        around = cv2.remap(steps, ring.real.copy(), ring.imag.copy(), cv2.INTER_NEAREST)
        if np.percentile(around, 90) >= _BARE * np.median(steps[inside]):
            continue
        is_shaped, is_a_glint = _is_shaped_like_a_die(outline), _shows(picture[inside], _GLINT)
        is_of_the_set = is_a_glint or any(_shows(picture[inside], die.colour) for die in view.dice)
        if (is_shaped and is_of_the_set) if has_all else (is_shaped or is_a_glint):
            found.append(square)
    return found if len(found) <= _MOST_BODIES else []


def _off_the_table(picture: Picture) -> Picture:
    """How far each pixel is from the usual colour within two sides of it."""
    rows, columns = picture.shape[:2]
    coarse = cv2.resize(picture, (columns // 6 + 1, rows // 6 + 1), interpolation=cv2.INTER_AREA)
    blue, green, red = cv2.split(
        cv2.absdiff(picture, cv2.resize(cv2.medianBlur(coarse, 15), (columns, rows)))
    )
    return np.asarray(np.maximum(np.maximum(blue, green), red), np.uint8)


def _is_shaped_like_a_die(outline: cv2.typing.MatLike) -> bool:
    area = cv2.contourArea(outline)
    width, length = sorted(cv2.minAreaRect(outline)[1])
    circle = math.pi * cv2.minEnclosingCircle(outline)[1] ** 2
    is_round = cv2.contourArea(cv2.convexHull(outline)) > _MOST_OF_A_CIRCLE * circle
    return length < _LONGEST * width and area > _LEAST_OF_A_BOX * width * length and not is_round


def _shows(pixels: NDArray[np.uint8], colour: Floats) -> bool:
    return bool((np.abs(pixels - colour).max(axis=1) < _STANDS_OUT).mean() > _SHOWS)
