"""Measures a face: the pips that were found on it, its outline, and the light on its middle."""

import cmath
from dataclasses import dataclass
from functools import cached_property
from statistics import median, quantiles
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.reader.face_check import SECOND_MODEL, FaceCheck, Prediction
from vision.reader.layouts import Layout
from vision.reader.pips import Floats, Pips, roundness
from vision.reader.pyramid import FACE_PIXELS, PATCH_PIXELS, Pyramid
from vision.reader.square import Square
from vision.reading import Picture

# In sides: how far pips lie from a face's centre, how far their layout may be off it, and their radii.
_PIP_REACH = 0.43
_OFF_CENTRE = 0.16
_PIP_RADII = (0.045, 0.3)
# In sides: the radius beyond which a one's pip is of the large kind.
LARGE_PIP = 0.125
# A spot is one more pip if it comes this near the others in size, contrast and roundness.
_TWIN = 0.8
# In grey levels: the least by which a die's edge stands out.
_FAINTEST_OUTLINE = 6
# Bright pips drown the edges of a die under the first grey level, until it is brightened to the second.
_DARK, _BRIGHT, _MOST_GAIN = 80, 200, 4
# In sides from a face's centre: 32 directions, and where they meet a square well outside the face.
_RING = np.exp(2j * np.pi * np.arange(32) / 32)
_BORDER = 0.72 * _RING / np.maximum(np.abs(_RING.real), np.abs(_RING.imag))
_BETWEEN_PIPS = _PIP_REACH * _RING[::4]
_WAYS = (1, 1j, -1, -1j)
_FAINTEST_LEAN = 0.1
_ROUND_MIDDLE = 0.14 * _RING
_ALONG_AN_EDGE = np.linspace(-0.3j, 0.3j, 13)


class Marks(NamedTuple):
    """What the spots on a face are like."""

    fit_layout: bool = False
    """They form the layout of the number that the face check sees."""
    number: int = 0
    radius: float = 0
    """In sides."""
    shared_roundness: float = 1
    """Short axis over long, of the shape that they have in common."""
    own_roundness: float = 1
    """The same of a typical one."""
    squareness: float = 0
    """As in `Pips`, of the roundest."""
    spread: float = 0
    """In sides: how far the outermost lies from their middle."""
    are_in_line_with_an_edge: bool = False
    """For a two: its pips lie side by side, and not corner to corner."""
    contrast: float = 0
    tint: Floats = np.zeros(3, np.float32)
    evenness: float = 1
    """The contrast of the weakest over that of the strongest."""
    places: tuple[complex, ...] = ()

    @property
    def are_light(self) -> bool:
        return bool(self.tint[0] > 0)


class Whiteness(NamedTuple):
    """Grey levels of the dullest colour: at a face's middle, between its corner pips, and round it."""

    middle: int
    round_middle: int
    """Just outside where a middle pip would be."""
    bright_round_middle: int
    """The same on its brighter side."""
    dullest_side: int
    dull_side: int
    bright_side: int
    usual_around: int
    most_around: int
    most: int
    """Anywhere on the face or round it."""


class NextFace(NamedTuple):
    """What shows of the die's other faces, just beyond the edges of a face, as shares of that face's own."""

    light: float
    pip_contrast: float


@dataclass(frozen=True, eq=False)
class Face:
    pyramid: Pyramid
    prediction: Prediction
    marks: Marks

    @property
    def square(self) -> Square:
        return self.prediction.square

    @cached_property
    def _patch(self) -> Picture:
        return self.pyramid.patch(self.square)

    @cached_property
    def second_opinion(self) -> Prediction:
        """What the second network alone makes of it."""
        return FaceCheck(self.pyramid, SECOND_MODEL).predict([self.square])[0]

    @cached_property
    def colour(self) -> Floats:
        """The blue, green and red of its body."""
        return np.asarray(np.median(self._patch[_in_patch(_BETWEEN_PIPS)], axis=0), np.float32)

    @cached_property
    def gain(self) -> float:
        """How much brighter the face check must see it to make out its edges. 1 unless it is dark."""
        level = int(np.sort(self._patch[_in_patch(_BETWEEN_PIPS)].max(axis=1))[len(_BETWEEN_PIPS) // 2])
        return min(_BRIGHT / max(level, 1), _MOST_GAIN) if level < _DARK else 1

    @cached_property
    def outlined_sides(self) -> int:
        patch = self._patch
        # Bands either side of the face's edge, which lies at three sixteenths of the patch.
        outside, inside, along = (
            slice(round(a * len(patch) / 16), round(b * len(patch) / 16))
            for a, b in ((1, 2), (4, 5), (6, 10))
        )
        sides = np.stack([np.rot90(patch, turn)[:, along] for turn in range(4)]).mean(axis=2)
        steps = np.abs(sides[:, outside].mean(axis=1) - sides[:, inside].mean(axis=1))
        return int((steps.max(axis=1) > _FAINTEST_OUTLINE).sum())

    @cached_property
    def open_border(self) -> list[complex]:
        """For a one: the places, all round outside it, that have the colour of the face beside its pip."""
        patch = self._patch
        body = np.median(patch[_in_patch(_RING * min(self.marks.radius + 0.1, 0.45))].astype(float), axis=0)
        steps = np.abs(patch[_in_patch(_BORDER)] - body).max(axis=1)
        return [self.square.centre + self.square.seen(step) for step in _BORDER[steps <= _FAINTEST_OUTLINE]]

    @cached_property
    def outer_contrast(self) -> float:
        """For a one: the face's contrast with its pip near its edge, over that beside the pip."""
        pip = self._patch[_in_patch(_RING * self.marks.radius / 2)].mean(axis=0)
        beside, outer = (
            median(np.abs(self._patch[_in_patch(_RING * reach)] - pip).max(axis=1).tolist())
            for reach in (min(self.marks.radius + 0.1, 0.4), 0.4)
        )
        return float(outer / max(beside, 1))

    @cached_property
    def outer_pips(self) -> float:
        """For a one: the most by which two opposite places round its pip stand out from those beside them."""
        reaches = np.arange(max(self.marks.radius + 0.07, 0.27), 0.45, 0.04)
        rings = cv2.GaussianBlur(self._patch.astype(np.float32), (0, 0), 0.7)[
            _in_patch(np.outer(_RING, reaches))
        ]
        before, after = (rings - np.roll(rings, places, axis=0) for places in (3, -3))
        peaks = np.where(before * after > 0, np.minimum(np.abs(before), np.abs(after)), 0).max(axis=2)
        opposite = np.max([np.roll(peaks, len(_RING) // 2 + off, axis=0) for off in (-1, 0, 1)], axis=0)
        return float(np.minimum(peaks, opposite).max(initial=0))

    @cached_property
    def next_face(self) -> NextFace:
        lean = self.prediction.lean * self.square.side / self.square.edge
        way = max(_WAYS, key=lambda way: (lean / way).real)
        up = max(_WAYS, key=lambda way: -self.square.seen(way).imag)
        # The face check can miss a lean, and in an upright picture a side has the top above it.
        ways = [up, *(way for way in _WAYS if (lean / way).real > _FAINTEST_LEAN)]
        greys = self._patch.mean(axis=2, dtype=np.float32)
        own, beside = (
            np.median(greys[_in_patch(way * (reach + _ALONG_AN_EDGE))])
            for reach in (_PIP_REACH, 0.5 + min((lean / way).real, 0.5) / 2)
        )
        spots = cv2.MORPH_TOPHAT if self.marks.are_light else cv2.MORPH_BLACKHAT
        rises = cv2.morphologyEx(greys, spots, np.ones((7, 7), np.uint8))
        own_pips, pips = (
            rises[_in_patch(np.outer(ways, reaches[:, None] + _ALONG_AN_EDGE * 1.3))].max()
            for reaches in (np.linspace(-0.4, 0.4, 11), np.linspace(0.58, 0.74, 5))
        )
        return NextFace(float(beside / max(own, 1)), float(pips / max(own_pips, 1)))

    @cached_property
    def inward_fades(self) -> list[int]:
        """For each pip of a two or a four: by how many grey levels its inner half is paler than its outer."""

        def level(place: complex) -> int:
            return int(cv2.getRectSubPix(self.pyramid.levels[0], (1, 1), (place.real, place.imag)).min())

        fades = []
        for place in self.marks.places:
            step = cmath.rect(
                self.marks.radius * self.square.side / 2, cmath.phase(self.square.centre - place)
            )
            fades.append(level(place + step) - level(place - step))
        return fades

    @cached_property
    def whiteness(self) -> Whiteness:
        levels = self._patch.min(axis=2)
        middle, reach = len(levels) // 2, len(levels) // 4
        near, far = middle - reach, middle + reach - 1
        sides = levels[[middle, middle, near, far], [near, far, middle, middle]]
        dullest, dull, bright, _ = sorted(sides.tolist())
        centre = int(levels[middle - 1 : middle + 1, middle - 1 : middle + 1].min())
        around = levels[_in_patch(_BORDER)].tolist()
        _, inner, bright_inner = map(int, quantiles(levels[_in_patch(_ROUND_MIDDLE)].tolist()))
        return Whiteness(
            centre,
            inner,
            bright_inner,
            dullest,
            dull,
            bright,
            int(median(around)),
            max(around),
            int(levels.max()),
        )


def _in_patch(steps: NDArray[np.inexact[Any]]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The rows and columns of a face's patch that lie so many sides from its centre."""
    places = np.rint(steps * FACE_PIXELS + (PATCH_PIXELS - 1) / 2 * (1 + 1j))
    return places.imag.astype(np.intp), places.real.astype(np.intp)


def covers(square: Square, pips: Pips) -> NDArray[np.bool_]:
    """The spots that a die with this face accounts for. Far smaller ones may be other dice's."""
    return (square.reach(pips.places) < 0.52) & (pips.radii > _PIP_RADII[0] * square.side)


def measure_marks(prediction: Prediction, pips: Pips, layouts: list[Layout]) -> Marks:
    square, sizes = prediction.square, pips.radii / prediction.square.side
    on_face = (square.reach(pips.places) < _PIP_REACH) & (sizes > _PIP_RADII[0]) & (sizes < _PIP_RADII[1])
    spots = frozenset(np.flatnonzero(on_face).tolist())
    if not spots:
        return Marks()
    fitting = (
        list(layout.pips)
        for layout in layouts
        if layout.pips <= spots
        and len(layout.pips) == prediction.count
        and abs(layout.square.centre - square.centre) < _OFF_CENTRE * square.side
    )
    members = next(fitting, [])
    # With no layout to go by, the most pip-like spot shows what the pips are like.
    model = members or [min(spots)]
    contrasts = pips.contrasts[model].tolist()
    radius, contrast = float(sizes[model].mean()), sum(contrasts) / len(model)
    size, tint = sizes / radius, pips.tints[model].mean(axis=0)
    twins = on_face & (size > _TWIN) & (size < 1 / _TWIN) & (pips.contrasts_along(tint) / contrast > _TWIN)
    twins[model] = True
    shape = float(roundness(pips.ovals[twins].mean()))
    twins &= pips.roundness > _TWIN * shape
    twins[model] = True
    return Marks(
        fit_layout=bool(members),
        number=int(twins.sum()),
        radius=radius,
        shared_roundness=shape,
        own_roundness=median(pips.roundness[model].tolist()),
        squareness=float(pips.squareness[model].min()),
        spread=float(np.abs(pips.places[model] - pips.places[model].mean()).max()) / square.side,
        are_in_line_with_an_edge=bool(
            (((pips.places[model[0]] - pips.places[model[-1]]) / square.edge) ** 4).real > 0
        ),
        contrast=contrast,
        tint=tint,
        evenness=min(contrasts) / max(contrasts),
        places=tuple(pips.places[model].tolist()),
    )
