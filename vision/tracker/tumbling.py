"""Tells dice that tumbled to rest from dice that were slid on, or lowered, under their cup."""

import cmath
from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np

from vision.reading import Picture
from vision.tracker.likeness import SIDE, Miniature

_REACH = round(1.5 * SIDE)  # pixels that the dice may have moved together since the frame before
_TWISTS = (1, 0.92, cmath.rect(1, 0.15), cmath.rect(1, -0.15))  # and how they may have shrunk or turned
_AS_THEY_LIE = 0.7  # correlation
_SHARP, _EMPTY = 0.55, 0.25  # of a resting pip's spottiness: no mere blur of a fast slide, and no die at all
_MOVED_LEVELS = 15
_FRAMES = 3  # a slide blurs, or leaves the window, in fewer
_LIFTED = 0.8  # of their size


def have_tumbled(scene: Miniature, places: Sequence[complex], thumbnails: Sequence[Picture]) -> bool:
    """Whether, on their way to these places, sharp dice showed that did not lie as they do now.

    It follows them back through the `thumbnails` as one rigid picture, and never asks what faces they show.
    """
    mask = scene.discs(places, 0.5)
    left, top, width, height = cv2.boundingRect(mask)
    dice, within = (each[top : top + height, left : left + width] for each in (scene.grey, mask))
    pip, half = scene.spottiness[mask > 0].max(initial=1), complex(width, height) / 2
    start = middle = complex(left, top) + half
    pose, unlike = 1 + 0j, 0

    def find(earlier: Miniature, pose: complex) -> tuple[float, complex, complex]:
        corner = middle - pose * (half + complex(_REACH, _REACH))
        to_scene = np.array([(pose.real, -pose.imag, corner.real), (pose.imag, pose.real, corner.imag)])
        size, flags = (width + 2 * _REACH, height + 2 * _REACH), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        around = cv2.warpAffine(earlier.grey, to_scene, size, flags=flags)
        scores = cv2.matchTemplate(around, dice, cv2.TM_CCOEFF_NORMED, mask=within)
        _, best, _, (x, y) = cv2.minMaxLoc(np.where(scores <= 1.001, scores, 0))  # flat places give NaN
        return best, pose, corner + pose * (complex(x, y) + half)

    for later, earlier in pairwise(Miniature(each, scene.side) for each in reversed(thumbnails)):
        moved = cv2.absdiff(earlier.grey, later.grey) > _MOVED_LEVELS
        if not moved.any():
            continue
        score, new_pose, place = max((find(earlier, pose * twist) for twist in _TWISTS), key=lambda f: f[0])
        sharpness = earlier.spottiness[moved].max() / pip
        if score > _AS_THEY_LIE:
            pose, middle = new_pose, place
        elif sharpness < _EMPTY:
            break
        else:
            unlike += int(sharpness > _SHARP)
        if unlike == _FRAMES or abs(middle - start) > _REACH or abs(pose) < _LIFTED:
            break
    return unlike == _FRAMES
