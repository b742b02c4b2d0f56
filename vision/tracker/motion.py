"""What changes between glimpses, without asking the reader."""

from dataclasses import dataclass
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.reading import Picture
from vision.tracker.sighting import Sighting, common_shift

Mask: TypeAlias = NDArray[np.uint8]

_NOISE_LEVELS = 14  # a glimpse averages a sensor's noise to well under this
_MOVING_LEVELS = 22  # from frame to frame, soft shadows change less and a die's edges more
_OBJECT_LEVELS = 40  # a hand differs from the tray by more, and its soft shadow by less
_SKIN_WARMTH = 1.2  # red over blue, at least, whatever the complexion
_HAND_AREA = 10  # faces: the least that a hand in view covers
_LIT_LEVELS = 12  # a picture with nothing brighter was taken with the light off
_SPECK_PIXELS = 4
_NEARBY = 2.5  # sides from a die, within which a hand may be hiding or holding another
_STIR_AREA = 0.04  # of a face: less is a glint or a crumb
_FLYING_AREA = 0.3  # of a face, changed from one reading to the next
_LOOSE_SPAN = 4  # sides: a hand, a cup or a shadow is larger
_ALL_DICE = 0.8  # of a larger movement lies on dice if it is only several dice together
_SHADOW_AREA = 3  # faces' worth of shadow and side that may vanish with each die
_NEIGHBOURS = np.ones((3, 3), np.uint8)


@dataclass(frozen=True)
class Motion:
    near_dice: bool = False
    loose: bool = False
    """Something of a die's size moves by itself, with no hand or cup attached."""
    flying: bool = False
    """It does so fast, or is a die."""
    handling: bool = False
    """Something larger moves at the dice."""


def is_lit(glimpse: Picture) -> bool:
    return bool(glimpse.max() > _LIT_LEVELS)


def differs(before: Picture, after: Picture, within: Mask | None = None) -> bool:
    changed = _over(cv2.absdiff(before, after), _NOISE_LEVELS)
    return cv2.countNonZero(changed if within is None else changed & within) >= _SPECK_PIXELS


def moves(before: Picture, after: Picture) -> bool:
    return cv2.countNonZero(_moving(before, after)) >= _SPECK_PIXELS


def motion_between(before: Sighting, after: Sighting, die_side: float) -> Motion:
    moving = _moving(before.glimpse, after.glimpse)
    shift = common_shift(before.clear_dice, after.clear_dice)
    if shift is not None:  # a hand-held camera moves everything at once
        right, down = shift * after.glimpse_scale
        follow = np.array([(1, 0, right), (0, 1, down)])
        shifted = cv2.warpAffine(before.glimpse, follow, moving.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
        moving = moving & _moving(shifted, after.glimpse)
    side = die_side * after.glimpse_scale
    least = max(_STIR_AREA * side**2, _SPECK_PIXELS)
    if cv2.countNonZero(moving) < least:
        return Motion()

    # Only the edges of a moving thing change, so join up those that lie within a side of each other.
    joined = cv2.dilate(moving, np.ones((round(side) + 1,) * 2, np.uint8))
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(joined)
    labels = labels.astype(np.int32, copy=False)
    areas = np.bincount(labels[moving > 0], minlength=count)
    spans = np.maximum(boxes[:, cv2.CC_STAT_WIDTH], boxes[:, cv2.CC_STAT_HEIGHT]) - side
    on_dice = np.bincount(labels[(moving & (before.around_dice(1) | after.around_dice(1))) > 0], None, count)
    small = (spans <= _LOOSE_SPAN * side) | (on_dice > _ALL_DICE * areas)
    inside = np.ones(count, bool)  # what touches the picture's edge may be the tip of an arm
    inside[np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]]).astype(int)] = False
    return Motion(
        near_dice=cv2.countNonZero(moving & after.around_dice(_NEARBY)) >= least,
        loose=bool(np.any(small & (areas >= least))),
        flying=bool(np.any(small & inside & ((areas >= _FLYING_AREA * side**2) | (on_dice >= least)))),
        handling=not np.all(small | (on_dice == 0)),
    )


def is_bare(with_dice: Sighting, now: Sighting) -> bool:
    """Whether the dice are gone and all else is as it was. A hand or a cup over them changes much more."""
    faces, beside = with_dice.around_dice(0.5), ~with_dice.around_dice(0.9)
    changed = _over(cv2.absdiff(with_dice.glimpse, now.glimpse), _NOISE_LEVELS)
    face_area, ring = cv2.countNonZero(faces), with_dice.around_dice(1.4) & beside
    if not face_area or not cv2.countNonZero(ring):
        return False
    then, later = (sum(cv2.mean(seen.glimpse, ring)) + 1 for seen in (with_dice, now))
    return (
        later > 0.7 * then  # on a black cup, too little else changes when the light goes down
        and cv2.countNonZero(changed & faces) > face_area / 2
        and cv2.countNonZero(changed & ring) < cv2.countNonZero(ring) / 2
        and cv2.countNonZero(changed & beside) < _SHADOW_AREA * face_area
    )


def has_hand_in_view(before: Sighting, now: Sighting) -> bool:
    """From above: whether something much larger than dice has come into the picture."""
    side = max((die.side for die in before.clear_dice), default=0) * now.glimpse_scale
    return cv2.countNonZero(_newcomer(before, now)) > _HAND_AREA * side**2


def is_in_hand(before: Sighting, now: Sighting) -> bool:
    """From above: whether the dice are mostly surrounded by skin that wasn't there before."""
    ring = now.around_dice(1.5) & ~now.around_dice(0.9) & ~before.around_dice(0.9)
    blue, green, red, _ = cv2.mean(now.glimpse, ring)
    may_be_skin = red > max(green, _SKIN_WARMTH * blue)
    return may_be_skin and cv2.countNonZero(_newcomer(before, now) & ring) > cv2.countNonZero(ring) / 2


def _newcomer(before: Sighting, now: Sighting) -> Mask:
    changed = _over(cv2.absdiff(before.glimpse, now.glimpse), _OBJECT_LEVELS)
    return changed & ~before.around_dice(0.9) & ~now.around_dice(0.9)


def _moving(before: cv2.typing.MatLike, after: Picture) -> Mask:
    """Pixels unlike all their neighbours before, which a trembling camera does not cause."""
    lighter = cv2.subtract(after, cv2.dilate(before, _NEIGHBOURS))
    darker = cv2.subtract(cv2.erode(before, _NEIGHBOURS), after)
    return _over(cv2.max(lighter, darker), _MOVING_LEVELS)


def _over(difference: cv2.typing.MatLike, levels: int) -> Mask:
    return ~np.asarray(cv2.inRange(difference, np.zeros(3), np.full(3, float(levels))), np.uint8)
