"""Measures a face: the pips that were found on it, its outline, and the light on its middle."""

from dataclasses import dataclass
from functools import cached_property
from statistics import median
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from vision.reader.face_check import SECOND_MODEL, FaceCheck, Prediction
from vision.reader.layouts import Layout
from vision.reader.pips import Floats, Pips, roundness
from vision.reader.pyramid import FACE_PIXELS, PATCH_PIXELS, Pyramid
from vision.reader.square import Square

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
# In sides from a face's centre: 32 directions, and where they meet a square well outside the face.
_RING = np.exp(2j * np.pi * np.arange(32) / 32)
_BORDER = 0.72 * _RING / np.maximum(np.abs(_RING.real), np.abs(_RING.imag))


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
    contrast: float = 0
    tint: Floats = np.zeros(3, np.float32)
    evenness: float = 1
    """The contrast of the weakest over that of the strongest."""

    @property
    def are_light(self) -> bool:
        return bool(self.tint[0] > 0)


class Whiteness(NamedTuple):
    """Grey levels of the dullest colour: in a face's middle, and between its corner pips."""

    middle: int
    dullest_side: int
    bright_side: int


@dataclass(frozen=True, eq=False)
class Face:
    pyramid: Pyramid
    prediction: Prediction
    marks: Marks

    @property
    def square(self) -> Square:
        return self.prediction.square

    @cached_property
    def second_opinion(self) -> Prediction:
        """What the second network alone makes of it."""
        return FaceCheck(self.pyramid, SECOND_MODEL).predict([self.square])[0]

    @cached_property
    def outlined_sides(self) -> int:
        patch = self.pyramid.patch(self.square)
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
        patch = self.pyramid.patch(self.square)
        beside, outside = (
            np.rint(steps * FACE_PIXELS + (PATCH_PIXELS - 1) / 2 * (1 + 1j))
            for steps in (_RING * min(self.marks.radius + 0.1, 0.45), _BORDER)
        )
        body = np.median(patch[beside.imag.astype(int), beside.real.astype(int)], axis=0)
        steps = np.abs(patch[outside.imag.astype(int), outside.real.astype(int)] - body).max(axis=1)
        return [self.square.centre + self.square.seen(step) for step in _BORDER[steps <= _FAINTEST_OUTLINE]]

    @cached_property
    def whiteness(self) -> Whiteness:
        levels = self.pyramid.patch(self.square).min(axis=2)
        middle, reach = len(levels) // 2, len(levels) // 4
        near, far = middle - reach, middle + reach - 1
        sides = levels[[middle, middle, near, far], [near, far, middle, middle]]
        dullest, _, bright, _ = sorted(sides.tolist())
        return Whiteness(int(levels[middle - 1 : middle + 1, middle - 1 : middle + 1].min()), dullest, bright)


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
        contrast=contrast,
        tint=tint,
        evenness=min(contrasts) / max(contrasts),
    )
