"""Finds a known face, or any pips at all, in a tiny copy of the picture.

Places are complex numbers, in sides of a die from the middle of the picture.
"""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from vision.frames import shrink
from vision.reader.pips import Floats, curvatures
from vision.reading import Picture
from vision.tracker.motion import Mask, opened

SIDE = 14
"""Pixels to which a die is reduced: just enough to keep a six's pips apart."""

CLOSEST = 0.75
"""Sides between the middles of two dice, allowing for perspective."""

_REACH = 5  # pixels from a face's middle that are compared, so that nothing beside the die is
_WIDTH = 2 * _REACH + 1
_DISC = np.hypot(*np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1]) <= _REACH + 0.7
_TURNS = 12  # in half a circle, after which every face repeats
_SIZES = (1.0, 0.9, 0.8, 0.7)  # from below, a die that is lifted shrinks
_LIGHT = (0.6, 1.15)  # times as bright as when it was read
_OFF_COLOUR = 0.25  # of the face's own brightness
_BLURRED_CONTRAST = 0.4  # of the face's own: speed leaves this much, and the shading of a hand has less
_OUTLINE_LEVELS = 10  # within three pixels
_WIDEST_FACE = 1.5  # sides, from corner to corner
_DETOUR = 0.1  # likeness that a side's distance from the expected place costs


@dataclass(frozen=True)
class Match:
    place: complex
    size: float = 1
    likeness: float = 1


class Miniature:
    """A thumbnail in which a die is `SIDE` wide. `side` is a die's share of the picture's width."""

    def __init__(self, thumbnail: Picture, side: float) -> None:
        self.side, columns = side, max(round(SIDE / side), 1)
        rows = max(round(columns * thumbnail.shape[0] / thumbnail.shape[1]), 1)
        self.colours = cv2.resize(shrink(thumbnail, 1.8 * max(columns, rows)), (columns, rows))
        grey = cv2.cvtColor(self.colours, cv2.COLOR_BGR2GRAY).astype(np.float32)
        self.grey = np.asarray(cv2.GaussianBlur(grey, (3, 3), 0.6), np.float32)
        self._middle = complex(columns - 1, rows - 1) / 2

    def pixel(self, place: complex) -> complex:
        return self._middle + place * SIDE

    def place(self, pixel: NDArray[np.complex128]) -> NDArray[np.complex128]:
        return (pixel - self._middle) / SIDE

    def patch(self, place: complex, reach: float = 0.3) -> Floats:
        pixel, width = self.pixel(place), 2 * round(reach * SIDE) + 1
        return np.asarray(cv2.getRectSubPix(self.grey, (width, width), (pixel.real, pixel.imag)), np.float32)

    def discs(self, places: Sequence[complex], reach: float) -> NDArray[np.uint8]:
        """A mask of ones, to so many sides round each place."""
        mask = np.zeros(self.grey.shape, np.uint8)
        for pixel in map(self.pixel, places):
            cv2.circle(mask, (round(pixel.real), round(pixel.imag)), round(reach * SIDE), 1, cv2.FILLED)
        return mask

    def sized(self, mask: NDArray[np.uint8]) -> NDArray[np.uint8]:
        """A mask of the thumbnail, at this size."""
        return np.asarray(cv2.resize(mask, self.grey.shape[::-1], interpolation=cv2.INTER_NEAREST), np.uint8)

    @cached_property
    def means(self) -> cv2.typing.MatLike:
        return cv2.blur(self.colours, (_WIDTH - 2, _WIDTH - 2))

    @cached_property
    def spottiness(self) -> Floats:
        """How much like a sharp pip each pixel is: the shade curves the same way in every direction."""
        determinant, _, _ = curvatures(np.asarray(cv2.GaussianBlur(self.grey, (3, 3), 0.6)))
        return np.asarray(np.sqrt(np.maximum(determinant, 0)), np.float32)

    @cached_property
    def die_shapes(self) -> Mask:
        """Where outlines close round something as large as a die, whatever is on its face."""
        relief = cv2.morphologyEx(
            cv2.blur(self.colours, (2, 2)), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)
        )
        smooth = cv2.inRange(relief, (0,) * 3, (_OUTLINE_LEVELS,) * 3)
        _, labels, boxes, _ = cv2.connectedComponentsWithStats(smooth, connectivity=4)
        is_filled = boxes[:, [cv2.CC_STAT_WIDTH, cv2.CC_STAT_HEIGHT]].max(axis=1) <= _WIDEST_FACE * SIDE
        is_filled[0] = True  # the outlines themselves
        return opened(is_filled[labels.astype(np.int32)].astype(np.uint8), SIDE)


class Pattern:
    """The look of one face, at every angle and a few sizes."""

    def __init__(self, scene: Miniature, place: complex) -> None:
        pixel = scene.pixel(place)
        steps = [cmath.rect(1 / size, math.pi * turn / _TURNS) for size in _SIZES for turn in range(_TURNS)]
        offsets = np.argwhere(_DISC) @ np.array([1j, 1]) - complex(_REACH, _REACH)
        samples = (pixel + np.outer(steps, offsets)).astype(np.complex64)
        x, y = samples.real.copy(), samples.imag.copy()
        shades = cv2.remap(scene.grey, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        self._shapes, contrasts = _normalised(np.asarray(shades, np.float32))
        self._contrast = float(contrasts[0])
        colour = cv2.getRectSubPix(scene.means, (1, 1), (pixel.real, pixel.imag))
        self._colour = np.asarray(colour[0, 0], np.float32)

    def find(self, scene: Miniature, near: complex, reach: float, taken: Sequence[complex]) -> Match | None:
        """The best match within `reach` sides, clear of the places that other dice have `taken`."""
        centre, span = scene.pixel(near), round(reach * SIDE)
        xs, ys = (
            np.arange(max(round(middle) - span, _REACH), min(round(middle) + span + 1, length - _REACH))
            for middle, length in ((centre.real, scene.grey.shape[1]), (centre.imag, scene.grey.shape[0]))
        )
        if not xs.size or not ys.size:
            return None
        means = scene.means[ys[0] : ys[-1] + 1, xs[0] : xs[-1] + 1].reshape(-1, 3).astype(np.float32)
        brightness = float(np.linalg.norm(self._colour))
        light = np.clip(means @ self._colour / (brightness**2 + 1), *_LIGHT)
        off_colour = _lengths(means - light[:, None] * self._colour) / (brightness + 30)
        pixels = (xs + 1j * ys[:, None]).ravel()
        places, possible = scene.place(pixels), off_colour < _OFF_COLOUR
        for other in taken:
            possible &= np.abs(places - other) > CLOSEST
        if not possible.any():
            return None

        corners = pixels[possible] - complex(_REACH, _REACH)
        windows = sliding_window_view(scene.grey, (_WIDTH, _WIDTH))
        shapes, contrasts = _normalised(windows[corners.imag.astype(int), corners.real.astype(int)][:, _DISC])
        alike = self._shapes @ shapes.T
        sharpness = np.minimum(contrasts / (_BLURRED_CONTRAST * self._contrast), 1)
        likeness, places = alike.max(axis=0) * sharpness - off_colour[possible], places[possible]
        best = int(np.argmax(likeness - _DETOUR * np.abs(places - near)))
        size = _SIZES[int(alike[:, best].argmax()) // _TURNS]
        return Match(complex(places[best]), size, float(likeness[best]))


def _normalised(rows: Floats) -> tuple[Floats, Floats]:
    """Each row with its mean taken away and its length made one, and that length."""
    rows = rows - rows.mean(axis=1, keepdims=True)
    lengths = _lengths(rows) + np.float32(1e-3)
    return rows / lengths[:, None], lengths


def _lengths(rows: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", rows, rows)), np.float32)
