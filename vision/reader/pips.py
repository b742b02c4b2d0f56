"""Finds round spots, dark or light, at every size."""

from dataclasses import dataclass
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float32]

# A disc of radius r stands out most under a blur of r / sqrt(2); three blurs cover one doubling.
_BLURS = (1.2, 1.55, 2.0)
# Grey levels of curvature. Below this a spot is sensor noise.
_FAINTEST_PEAK = 2.0
_PEAKS_PER_BLUR = 150
# Twenty sixes, with room for clutter.
_MOST_PIPS = 200

_RAYS = np.linspace(0, 2 * np.pi, 16, endpoint=False)
_DIRECTIONS = np.stack([np.cos(_RAYS), np.sin(_RAYS)], axis=1).astype(np.float32)
# Along each ray, in radii: the spot's own shade, its rim, and the face around it.
_STEP = 0.15
_STEPS = np.arange(13, dtype=np.float32) * _STEP
_INSIDE = slice(1, 6)
_OUTSIDE = slice(8, None)

# In radii. A rim further than this from an ellipse belongs to a corner, a scratch or a weave.
_ROUGHEST_RIM = 0.13
# Short axis over long. Pips on a side face are flatter.
_FLATTEST = 0.5
_FAINTEST_CONTRAST = 10.0


@dataclass(frozen=True)
class Pips:
    """Spots as parallel arrays, the most pip-like first."""

    centres: Floats
    radii: Floats
    contrasts: Floats
    """Grey levels from the surround to the spot: negative for a dark pip."""
    roundness: Floats
    """Short axis over long."""
    strength: Floats

    def __len__(self) -> int:
        return len(self.radii)

    def take(self, which: NDArray[np.intp] | NDArray[np.bool_]) -> "Pips":
        return Pips(*(column[which] for column in vars(self).values()))


def find_pips(grey: NDArray[np.uint8]) -> Pips:
    found = []
    octave, scale = grey.astype(np.float32), 1
    while min(octave.shape) >= 8:
        peaks = _peaks(octave)
        if len(peaks):
            pips = _measure(octave, peaks[:, :2], peaks[:, 2], peaks[:, 3])
            found.append(
                (pips.centres * scale, pips.radii * scale, pips.contrasts, pips.roundness, pips.strength)
            )
        octave, scale = np.asarray(cv2.pyrDown(octave)), scale * 2
    if not found:
        nothing = np.zeros(0, np.float32)
        return Pips(nothing.reshape(0, 2), nothing, nothing, nothing, nothing)
    return _without_repeats(Pips(*(np.concatenate(column) for column in zip(*found, strict=True))))


def _peaks(octave: Floats) -> Floats:
    """Rows of x, y, radius and polarity where the shade curves the same way in every direction."""
    rows = []
    for blur in _BLURS:
        soft = cv2.GaussianBlur(octave, (0, 0), blur)
        xx = cv2.Sobel(soft, -1, 2, 0, ksize=1)
        yy = cv2.Sobel(soft, -1, 0, 2, ksize=1)
        xy = cv2.Sobel(soft, -1, 1, 1, ksize=3, scale=0.25)
        curvature = cv2.subtract(cv2.multiply(xx, yy), cv2.multiply(xy, xy))
        highest = cv2.max(cv2.dilate(curvature, np.ones((3, 3), np.uint8)), (_FAINTEST_PEAK / blur**2) ** 2)
        at = np.flatnonzero(curvature >= highest)
        at = at[np.argsort(-curvature.ravel()[at])[:_PEAKS_PER_BLUR]]
        y, x = np.divmod(at, octave.shape[1])
        rows.append(np.stack([x, y, np.full(len(at), blur * 1.5), -np.sign(xx.ravel()[at])], axis=1))
    return np.concatenate(rows).astype(np.float32)


def _measure(octave: Floats, centres: Floats, radii: Floats, polarity: Floats) -> Pips:
    """Fits an ellipse to each spot's rim, twice over, and keeps those that fit."""
    for _ in range(2):
        rim, contrast, weakest = _rims(octave, centres, radii, polarity)
        mean = rim.mean(axis=1)
        shift = rim @ _DIRECTIONS * (2 / len(_RAYS))
        centres = centres + shift * radii[:, None]
        radii = np.clip(radii * mean, 1.0, 5.0)
    harmonics = np.abs(np.fft.rfft(rim / mean[:, None], axis=1)) * (2 / len(_RAYS))
    roundness = (1 - harmonics[:, 2]) / (1 + harmonics[:, 2])
    roughness = np.sqrt((harmonics[:, 3:] ** 2).sum(axis=1) / 2)
    evenness = np.clip(weakest / np.maximum(contrast, 1), 0, 1)
    # Tiny spots are everywhere, so size counts for something.
    strength = (
        contrast * evenness * roundness * (1 - roughness / (1.5 * _ROUGHEST_RIM)) * np.minimum(radii, 2.5)
    )
    pips = Pips(centres, radii, contrast * polarity, roundness, strength)
    return pips.take(
        (roughness < _ROUGHEST_RIM)
        & (roundness > _FLATTEST)
        & (contrast > _FAINTEST_CONTRAST)
        & (evenness > 0.3)
        & (np.abs(mean - 1) < 0.25)
    )


def _rims(octave: Floats, centres: Floats, radii: Floats, polarity: Floats) -> tuple[Floats, Floats, Floats]:
    """Where each ray leaves its spot, in radii; the spot's contrast; and that of its weak side."""
    reach = radii[:, None, None] * _STEPS
    x = centres[:, 0, None, None] + reach * _DIRECTIONS[:, 0, None]
    y = centres[:, 1, None, None] + reach * _DIRECTIONS[:, 1, None]
    count = len(radii)
    shades = cv2.remap(
        octave, x.reshape(count, -1), y.reshape(count, -1), cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE
    )
    rays = np.asarray(shades, np.float32).reshape(x.shape) * polarity[:, None, None]
    inside = rays[:, :, _INSIDE].mean(axis=(1, 2))
    drops = inside[:, None] - rays[:, :, _OUTSIDE].min(axis=2)
    ranked = np.sort(drops, axis=1)
    contrast, weakest = ranked[:, len(_RAYS) // 2], ranked[:, 2]
    depth = np.maximum(np.clip(drops, contrast[:, None] / 2, contrast[:, None]), 1)[:, :, None]
    # A highlight inside a glossy pip must not end the ray, so the search starts halfway out.
    fallen = np.maximum.accumulate((inside[:, None, None] - rays[:, :, 4:]) / depth, axis=2)
    rim = (3.5 + np.clip(1.5 - 2 * fallen, 0, 1).sum(axis=2)) * _STEP
    return rim.astype(np.float32), contrast, weakest


def _without_repeats(pips: Pips) -> Pips:
    """One spot shows at several blurs: keep its best showing."""
    pips = pips.take(np.argsort(-pips.strength)[: 3 * _MOST_PIPS])
    places = pips.centres[:, 0] + 1j * pips.centres[:, 1]
    near = np.abs(places[:, None] - places) < np.maximum(pips.radii[:, None], pips.radii) * 0.8
    alike = np.abs(np.log(pips.radii[:, None] / pips.radii)) < 0.6
    repeats = np.tril(near & alike & (pips.contrasts[:, None] * pips.contrasts > 0), -1).any(axis=1)
    return pips.take(np.flatnonzero(~repeats)[:_MOST_PIPS])
