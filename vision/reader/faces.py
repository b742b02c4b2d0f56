"""Narrows the possible layouts down to one consistent set of faces."""

import math
from dataclasses import dataclass
from statistics import median

import numpy as np

from vision.reader.face_check import Opinion, check_faces
from vision.reader.layouts import Layout, find_layouts
from vision.reader.pips import Pips
from vision.reader.pyramid import Pyramid
from vision.reader.square import Square

# Chances that a square is a face: worth a second look, worth reporting, and beyond argument.
_POSSIBLE = 0.08
_LIKELY = 0.5
_CERTAIN = 0.97
# In sides. Two flat dice cannot lie closer; a little is allowed for perspective.
_CLOSEST = 0.7
# In sides. A first look that misses by more than this is followed by two more, not one.
_WELL_AIMED = 0.07
# Dice thrown together differ in size by less than this ratio.
_SIZE_RATIO = 1.9
_FIRST_BATCH = 4
# In sides: how far pips lie from a face's centre, how far their layout may be off it, and their radii.
_PIP_REACH = 0.43
_OFF_CENTRE = 0.16
_PIP_RADII = (0.04, 0.3)
# In pixels. A smaller face cannot show six separate pips.
_SMALLEST_SIDE = 11


@dataclass(frozen=True)
class Face:
    opinion: Opinion
    fits_layout: bool
    """The pips found on it form the layout of the number that the check sees."""
    has_spare_pip: bool
    """It bears more plain pips than that number."""

    @property
    def square(self) -> Square:
        return self.opinion.square


def find_faces(pyramid: Pyramid, level: int) -> list[Face]:
    pips = pyramid.pips(level)
    layouts = [layout for layout in find_layouts(pips) if layout.square.side > _SMALLEST_SIDE]
    opinions = _second_look(pyramid, _first_look(pyramid, pips, layouts))
    return [_face(opinion, pips, layouts) for opinion in _of_one_size(opinions)]


def _first_look(pyramid: Pyramid, pips: Pips, layouts: list[Layout]) -> list[Opinion]:
    """The likeliest go first. A face that they settle takes its pips, and tells how big dice are."""
    found: list[Opinion] = []
    taken: set[int] = set()
    sides: list[float] = []
    at_once = _FIRST_BATCH
    while layouts:
        batch, layouts = layouts[:at_once], layouts[at_once:]
        for layout, opinion in zip(batch, check_faces(pyramid, [each.square for each in batch]), strict=True):
            if opinion.presence > _POSSIBLE:
                found.append(opinion)
            if opinion.chances[len(layout.pips)] > _CERTAIN:
                taken.update(np.flatnonzero(opinion.square.reach(pips.places) < 0.52).tolist())
                sides += [opinion.square.side] * (len(layout.pips) > 1)
        least, most = min(sides, default=0) / _SIZE_RATIO, max(sides, default=math.inf) * _SIZE_RATIO
        layouts = [
            each
            for each in layouts
            if taken.isdisjoint(each.pips) and (least < each.square.side < most or len(each.pips) > 3)
        ]
        at_once += at_once // 2
    return found


def _second_look(pyramid: Pyramid, first: list[Opinion]) -> list[Opinion]:
    """Asks again with each face centred and upright, which is how the check knows faces best."""
    squares = [opinion.square for opinion in _apart(first, _CLOSEST / 3)]
    settled, again = [], []
    for square, opinion in zip(squares, check_faces(pyramid, squares), strict=True):
        miss = abs(opinion.square.centre - square.centre) + abs(opinion.square.edge - square.edge) / 2
        if miss < _WELL_AIMED * square.side:
            settled.append(opinion)
        elif opinion.presence > _POSSIBLE:
            again.append(opinion.square)
    return _apart(
        [each for each in settled + check_faces(pyramid, again) if each.presence > _LIKELY], _CLOSEST
    )


def _apart(opinions: list[Opinion], sides: float) -> list[Opinion]:
    """Of faces that overlap, the likeliest."""
    kept: list[Opinion] = []
    for opinion in sorted(opinions, key=lambda each: each.presence + each.certainty, reverse=True):
        square = opinion.square
        if all(
            abs(square.centre - each.square.centre) > sides * (square.side + each.square.side) / 2
            for each in kept
        ):
            kept.append(opinion)
    return kept


def _of_one_size(opinions: list[Opinion]) -> list[Opinion]:
    """Drops lookalikes of an odd size. Faces with several pips set the size, as little else resembles them."""
    certain = [each for each in opinions if each.certainty > _CERTAIN]
    rich = [each for each in certain if each.count > 1]
    if not certain:
        return opinions
    usual = median(each.square.side for each in rich or certain)
    return [
        each
        for each in opinions
        if 1 / _SIZE_RATIO < each.square.side / usual < _SIZE_RATIO
        or any(each is kept for kept in rich or certain)
    ]


def _face(opinion: Opinion, pips: Pips, layouts: list[Layout]) -> Face:
    square = opinion.square
    on_face = square.reach(pips.places) < _PIP_REACH
    own = frozenset(np.flatnonzero(on_face).tolist())
    for layout in layouts:
        centred = abs(layout.square.centre - square.centre) < _OFF_CENTRE * square.side
        if centred and len(layout.pips) == opinion.count and layout.pips <= own:
            members = list(layout.pips)
            radius = pips.radii[members].mean()
            if _PIP_RADII[0] < radius / square.side < _PIP_RADII[1]:
                twins = on_face & (np.abs(pips.radii / radius - 1) < 0.25) & (pips.roundness > 0.75)
                twins &= pips.contrasts / pips.contrasts[members].mean() > 0.8
                twins[members] = False
                return Face(opinion, fits_layout=True, has_spare_pip=bool(twins.any()))
    return Face(opinion, fits_layout=False, has_spare_pip=False)
