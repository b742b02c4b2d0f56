"""Finds round spots of any colour, at every size. Colours are luma and two chromas, in grey levels."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.reading import Picture

Floats: TypeAlias = NDArray[np.float32]

# A disc stands out most under a blur of two thirds of its radius; two blurs cover one doubling.
_BLURS = (1.15, 1.65)
_RADIUS_PER_BLUR = 1.5
# Grey levels of curvature. Below this a spot is sensor noise.
_FAINTEST_PEAK = 2.8
# Determinant over squared trace: a quarter for a disc, nothing along a scratch or an edge.
_LEAST_ISOTROPY = 0.15
_PEAKS_PER_BLUR = 200
# A picture is searched in bands, which saves memory. Their margins are the rows that the filters reach.
_BAND_PIXELS, _BAND_MARGIN = 60_000, 6
# Twenty sixes, with room for clutter.
_MOST_PIPS = 200
_ALL_PLANES, _NEIGHBOURS = np.ones((1, 3), np.float32), np.ones((3, 3), np.uint8)

_RAYS = np.linspace(0, 2 * np.pi, 16, endpoint=False)
_DIRECTIONS = np.stack([np.cos(_RAYS), np.sin(_RAYS)], axis=1).astype(np.float32)
# Along each ray, in radii: the spot's own shade, its rim, and the face around it.
_STEP = 0.15
_STEPS = np.arange(2, 13, dtype=np.float32) * _STEP
_SAMPLES = (_STEPS[:, None, None] * _DIRECTIONS).reshape(-1, 2)
_INSIDE = slice(0, 3)
# A highlight inside a glossy pip must not end a ray, so the search for the rim starts halfway out.
_FIRST_RIM_STEP = 2
_OUTSIDE = slice(6, None)
# Rays that may run on into a touching pip or a bright edge. They say nothing of the rim.
_OPEN_RAYS = 3

# In radii. A rim further than this from an ellipse belongs to a corner, a scratch or a weave.
_ROUGHEST_RIM = 0.13
# Short axis over long. Pips on a side face are flatter.
_FLATTEST = 0.5
_FAINTEST_CONTRAST = 10.0
# The contrast of a spot's weak side over its usual one. A pip has face all round it.
_LEAST_EVENNESS = 0.3
# A fit that moves the rim by more than this share has found a spot of another octave.
_MOST_RESIZING = 0.25


@dataclass(frozen=True)
class Pips:
    """Spots as parallel arrays, the most pip-like first."""

    centres: Floats
    radii: Floats
    contrasts: Floats
    """The distance in colour from the surround to the spot."""
    tints: Floats
    """Its direction, as a unit vector. The first part is negative for a dark pip."""
    ovals: NDArray[np.complex64]
    """The rim's departure from a circle, at twice the angle of its long axis: ovals can be averaged."""
    squareness: Floats
    """In radii: how far the rim swells at four corners. A square has 0.14."""
    strength: Floats

    def __len__(self) -> int:
        return len(self.radii)

    @cached_property
    def places(self) -> NDArray[np.complex64]:
        return np.asarray(self.centres[:, 0] + 1j * self.centres[:, 1])

    @cached_property
    def roundness(self) -> Floats:
        return roundness(self.ovals)

    @cached_property
    def contrast_ratios(self) -> Floats:
        """Each spot's contrast over each other's: negative for opposite tints, and 0 for unrelated ones."""
        return np.asarray(self.contrasts[:, None] / self.contrasts * np.rint(self.tints @ self.tints.T))

    def contrasts_along(self, tint: Floats) -> Floats:
        return np.asarray(self.contrasts * (self.tints @ tint))

    def nested(self) -> frozenset[int]:
        """The spots that lie in a bigger one as pips lie in a die."""
        size, contrast = self.radii[:, None] / self.radii, self.contrast_ratios
        inside = np.abs(self.places[:, None] - self.places) < self.radii
        return frozenset(
            np.flatnonzero((inside & (size > 0.1) & (size < 0.45) & (contrast < -0.4)).any(axis=1)).tolist()
        )

    @property
    def columns(self) -> tuple[NDArray[Any], ...]:
        return (
            self.centres,
            self.radii,
            self.contrasts,
            self.tints,
            self.ovals,
            self.squareness,
            self.strength,
        )

    def take(self, which: NDArray[np.intp] | NDArray[np.bool_]) -> "Pips":
        return Pips(*(column[which] for column in self.columns))


def roundness(ovals: NDArray[np.complex64]) -> Floats:
    """Short axis over long."""
    return np.asarray((1 - np.abs(ovals)) / (1 + np.abs(ovals)))


def find_pips(colours: dict[int, Picture], levels: list[int]) -> Pips:
    """The spots that are 1.5 to 3 pixels in radius at these levels of a pyramid.

    Rims are measured one level sharper, where a six's pips do not merge. The pictures for that are laid
    side by side, so that all spots are measured in one go.
    """
    sharper = np.maximum(np.array(levels) - 1, 0)
    lefts = np.cumsum([0] + [colours[level].shape[1] for level in sharper])
    sheet = np.zeros((len(colours[sharper.min()]), lefts[-1], 3), np.uint8)
    guesses = []
    for level, ruler, left in zip(levels, sharper, lefts, strict=False):
        sheet[: len(colours[ruler]), left : left + colours[ruler].shape[1]] = colours[ruler]
        peaks = np.concatenate([_peaks(colours[level], blur) for blur in _BLURS])
        peaks[:, :3] *= 2 ** (level - ruler)
        peaks[:, 0] += left
        guesses.append(peaks)
    peaks = np.concatenate(guesses)
    unknown = np.zeros(len(peaks), np.float32)
    pips = Pips(
        peaks[:, :2], peaks[:, 2], unknown, peaks[:, 3:], unknown.astype(np.complex64), unknown, unknown
    )
    # The first fit only centres each spot, so it forgives more.
    for leeway in (1.8, 1.0):
        if len(pips):
            pips = _fitted(sheet, pips, leeway)
    panel = np.searchsorted(lefts[1:-1], pips.centres[:, 0])
    scales = np.exp2(sharper[panel], dtype=np.float32)
    pips.centres[:, 0] -= lefts[panel]
    return replace(pips, centres=pips.centres * scales[:, None], radii=pips.radii * scales)


def curvatures(shades: Floats) -> tuple[Floats, Floats, Floats]:
    """The Hessian's determinant, which is large on a spot; and the shade's curvature across and down."""
    xx, yy = cv2.Sobel(shades, -1, 2, 0, ksize=1), cv2.Sobel(shades, -1, 0, 2, ksize=1)
    xy = cv2.Sobel(shades, -1, 1, 1, ksize=3, scale=0.25)
    determinant = xx * yy
    determinant -= np.square(xy, out=xy)
    return np.asarray(determinant), np.asarray(xx), np.asarray(yy)


def _peaks(colours: Picture, blur: float) -> Floats:
    """Rows of x, y, radius and tint, for the best places where the colour curves alike in every direction.

    The planes' determinants add up to that of the spot's shape, times the square of its contrast.
    """
    kernel = cv2.getGaussianKernel(7 if blur < 1.3 else 9, blur, cv2.CV_32F)
    columns, found = colours.shape[1], []
    height = max(_BAND_PIXELS // columns, 8 * _BAND_MARGIN)
    for top in range(0, len(colours), height):
        first = max(top - _BAND_MARGIN, 0)
        soft = cv2.sepFilter2D(colours[first : top + height + _BAND_MARGIN], cv2.CV_32F, kernel, kernel)
        determinants, xx, yy = curvatures(np.asarray(soft))
        curvature = cv2.transform(determinants, _ALL_PLANES)
        is_peak = (curvature >= cv2.dilate(curvature, _NEIGHBOURS)) & (
            curvature > (_FAINTEST_PEAK / blur**2) ** 2
        )
        at = np.flatnonzero(is_peak[top - first : top - first + height]) + (top - first) * columns
        found.append(
            (at + first * columns, curvature.ravel()[at], xx.reshape(-1, 3)[at] + yy.reshape(-1, 3)[at])
        )
    at, heights, bends = map(np.concatenate, zip(*found, strict=True))
    traces = np.einsum("ij,ij->i", bends, bends)
    # The rim of a larger spot curves strongly too, but only just in every direction.
    merits = heights - _LEAST_ISOTROPY * traces
    best = np.argsort(-merits)[: min(np.count_nonzero(merits > 0), _PEAKS_PER_BLUR)]
    peaks = np.full((len(best), 6), blur * _RADIUS_PER_BLUR, np.float32)
    peaks[:, 1], peaks[:, 0] = np.divmod(at[best], columns)
    peaks[:, 3:] = bends[best] / -np.sqrt(traces[best, None])
    return peaks


def _fitted(colours: Picture, guesses: Pips, leeway: float) -> Pips:
    """Fits an ellipse to each spot's rim, and keeps those that fit."""
    rim, contrast, weakest = _rims(colours, guesses)
    mean = rim.mean(axis=0)
    # The rim's harmonics are in turn its size, its offset, its ovalness, and all that is no ellipse.
    harmonics = np.fft.rfft(rim / mean, axis=0).astype(np.complex64) * np.float32(2 / len(_RAYS))
    radii = np.maximum(guesses.radii * mean, 1.0)
    centres = guesses.centres + np.stack([harmonics[1].real * radii, -harmonics[1].imag * radii], axis=1)
    ovals = harmonics[2].conjugate()
    roughness = np.sqrt((np.abs(harmonics[3:]) ** 2).sum(axis=0) / 2)
    evenness = np.clip(weakest / np.maximum(contrast, 1), 0, 1)
    strength = contrast * evenness * roundness(ovals) * (1 - roughness / (1.5 * _ROUGHEST_RIM))
    return Pips(centres, radii, contrast, guesses.tints, ovals, np.abs(harmonics[4]), strength).take(
        (roughness < _ROUGHEST_RIM * leeway)
        & (roundness(ovals) > _FLATTEST / leeway)
        & (contrast > _FAINTEST_CONTRAST)
        & (evenness > _LEAST_EVENNESS / leeway)
        & (np.abs(mean - 1) < _MOST_RESIZING * leeway)
    )


def _rims(colours: Picture, spots: Pips) -> tuple[Floats, Floats, Floats]:
    """Where each ray leaves each spot, in radii; the spot's contrast; and that of its weak side."""
    x, y = (spots.centres[:, axis] + _SAMPLES[:, axis, None] * spots.radii for axis in (0, 1))
    samples = cv2.remap(colours, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    planes, tints = np.array(cv2.split(samples), np.float32), np.ascontiguousarray(-spots.tints.T)
    rays = np.einsum("cij,cj->ij", planes, tints).reshape(len(_STEPS), len(_RAYS), -1)
    rays -= rays[_INSIDE].mean(axis=(0, 1))
    rises = rays[_OUTSIDE].max(axis=0)
    ranked = np.sort(rises, axis=0)
    contrast, weakest = ranked[len(_RAYS) // 2], ranked[_OPEN_RAYS]
    risen = rays[_FIRST_RIM_STEP:] / np.maximum(np.clip(rises, contrast / 2, contrast), 1)
    for step in range(1, len(risen)):
        np.maximum(risen[step], risen[step - 1], out=risen[step])
    steps_inside = np.clip(1.5 - 2 * risen, 0, 1).sum(axis=0)
    rim = _STEPS[_FIRST_RIM_STEP] + (steps_inside - 0.5) * _STEP
    usual = np.sort(rim, axis=0)[len(_RAYS) // 2]
    return np.where(rises < contrast / 2, usual, rim), contrast, weakest


def merge_pips(octaves: list[Pips]) -> Pips:
    """One spot shows at several blurs: keep its best showing."""
    pips = Pips(*map(np.concatenate, zip(*(octave.columns for octave in octaves), strict=True)))
    pips = pips.take(np.argsort(-pips.strength)[: 5 * _MOST_PIPS])
    places = pips.places
    near = np.abs(places[:, None] - places) < np.maximum(pips.radii[:, None], pips.radii) * 0.8
    alike = np.abs(np.log(pips.radii[:, None] / pips.radii)) < 0.6
    repeats = np.tril(near & alike & (pips.tints @ pips.tints.T > 0), -1).any(axis=1)
    return pips.take(np.flatnonzero(~repeats)[:_MOST_PIPS])
