"""Tells from the frames before a rest how its dice came there: by themselves or handled, tumbling or not."""

import cmath
from collections.abc import Sequence
from enum import Enum, auto
from itertools import pairwise
from statistics import median

import cv2
import numpy as np

from vision.reading import Die, Picture
from vision.tracker.likeness import SIDE, Miniature
from vision.tracker.motion import NOISE_LEVELS, STIR_AREA, changed
from vision.tracker.sighting import Sighting

_LANDING_FRAMES = 2  # fewer may be a cut in a clip, or a flicker
_TUMBLING_FRAMES = 6  # no hand lowers a die for so long without being seen to move
_LANDING_REACH = 1.6  # sides from where a die lies, within which it makes its last moves
_ALL_DICE = 0.8  # of a movement lies at the dice if nothing else moves with them

_REACH = round(1.5 * SIDE)  # pixels that the dice may have moved together since the frame before
_TWISTS = (1, 0.92, cmath.rect(1, 0.15), cmath.rect(1, -0.15))  # and how they may have shrunk or turned
_AS_THEY_LIE = 0.7  # correlation
_SHARP, _EMPTY = 0.55, 0.25  # of a resting pip's spottiness: no mere blur of a fast slide, and no die at all
_MOVED_LEVELS = 15
_FRAMES = 3  # a slide blurs, or leaves the window, in fewer
_LIFTED = 0.8  # of their size


class Arrival(Enum):
    """How dice came to where they lie."""

    ALONE = auto()
    """A thrown die is the last thing to move."""
    HANDLED = auto()
    """One that is put down is let go of, and the hand leaves."""
    UNSEEN = auto()


def arrival(thumbnails: Sequence[Picture], rest: Sighting, dice: Sequence[Die]) -> Arrival:
    """How these dice came, by the last frames in which they moved. `thumbnails` lead up to `rest`."""
    faces, near = rest.around_dice(0.5, dice), rest.around_dice(_LANDING_REACH, dice)
    beside = rest.around_dice(2 * _LANDING_REACH, dice)
    face_area = cv2.countNonZero(faces) / len(dice)
    by_themselves: list[bool] = []
    landed = rest.thumbnail
    for after, before in pairwise(reversed(thumbnails)):
        moved = changed(before, after) & beside
        if cv2.countNonZero(moved & faces) >= STIR_AREA * face_area:
            landed = landed if by_themselves else after
            by_themselves.append(cv2.countNonZero(moved & near) > _ALL_DICE * cv2.countNonZero(moved))
            if len(by_themselves) == _TUMBLING_FRAMES:
                break
    if by_themselves.count(True) == _TUMBLING_FRAMES:
        return Arrival.ALONE
    let_go = cv2.countNonZero(changed(landed, rest.thumbnail, NOISE_LEVELS) & beside) > 2 * face_area
    if let_go:
        return Arrival.HANDLED
    last = by_themselves[: 2 * _LANDING_FRAMES - 1]
    return Arrival.ALONE if last.count(True) >= _LANDING_FRAMES else Arrival.UNSEEN


def have_tumbled(thumbnails: Sequence[Picture], rest: Sighting, thrown: Sequence[Die]) -> bool:
    """Whether, on their way to this rest, sharp dice showed that did not lie as they do now.

    It follows them back through the `thumbnails` as one rigid picture, and never asks what faces they show.
    """
    side = median(die.side for die in rest.clear_dice)
    scene = Miniature(rest.thumbnail, side / rest.picture.shape[1])
    mask = scene.discs([rest.offset(die) / side for die in thrown], 0.5)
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
