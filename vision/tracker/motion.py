"""What changes between thumbnails, without asking the reader."""

from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.reading import Picture
from vision.tracker.sighting import Sighting

Mask: TypeAlias = NDArray[np.uint8]

NOISE_LEVELS = 14  # a thumbnail averages a sensor's noise to well under this
_MOVING_LEVELS = 22  # from frame to frame, soft shadows change less and a die's edges more
_OBJECT_LEVELS = 40  # a hand differs from the tray by more, and its soft shadow by less
_SKIN_WARMTH = 1.2  # red over blue, at least, whatever the complexion
_SPECK_PIXELS = 4
_NEARBY = 2.5  # sides from a die, within which a hand may be hiding or holding another
STIR_AREA = 0.04  # of a face: less is a glint or a crumb
_LOOSE_SPAN = 4  # sides: a hand, a cup or a shadow is larger
_SHADOW_AREA = 3  # faces' worth of shadow and side that may vanish with each die
_NEIGHBOURS = np.ones((3, 3), np.uint8)


def changed(before: Picture, after: Picture, levels: int = _MOVING_LEVELS) -> Mask:
    """The pixels that differ by more than so many levels in any colour."""
    return _over(cv2.absdiff(before, after), levels)


def differs(before: Picture, after: Picture, within: Mask | None = None) -> bool:
    """Whether more than the sensor's noise has changed."""
    mask = changed(before, after, NOISE_LEVELS)
    return cv2.countNonZero(mask if within is None else mask & within) >= _SPECK_PIXELS


def moving(before: Picture, after: Picture) -> Mask | None:
    """Pixels unlike all their neighbours before, which a trembling camera does not cause, if any are."""
    if cv2.norm(before, after, cv2.NORM_INF) <= _MOVING_LEVELS:
        return None
    lighter = cv2.subtract(after, cv2.dilate(before, _NEIGHBOURS))
    darker = cv2.subtract(cv2.erode(before, _NEIGHBOURS), after)
    mask = _over(cv2.max(lighter, darker), _MOVING_LEVELS)
    return mask if cv2.countNonZero(mask) >= _SPECK_PIXELS else None


def grown(mask: cv2.typing.MatLike, pixels: int) -> Mask:
    """The mask, wider by so many pixels all round."""
    return np.asarray(cv2.dilate(mask, np.ones((2 * pixels + 1,) * 2, np.uint8)), np.uint8)


def opened(mask: cv2.typing.MatLike, width: float) -> Mask:
    """The parts of the mask that are at least so many pixels wide."""
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (round(width) | 1,) * 2)
    return np.asarray(cv2.morphologyEx(mask, cv2.MORPH_OPEN, disc, borderValue=(0,)), np.uint8)


def patches(mask: Mask) -> list[Mask]:
    """Each connected part of the mask by itself."""
    count, labels = cv2.connectedComponents(mask)
    return [mask * (labels == label) for label in range(1, count)]


def is_all_over(mask: Mask) -> bool:
    """Whether it spans most of the picture, as when the camera moves."""
    _, _, width, height = cv2.boundingRect(mask)
    return 2 * width * height > mask.size


def may_be_dice(motion: Mask, seen: Sighting, die_side: float) -> bool:
    """Whether something moves near the dice, or something of a die's size moves by itself."""
    side = die_side * seen.thumbnail_scale
    least = max(STIR_AREA * side**2, _SPECK_PIXELS)
    if cv2.countNonZero(motion & seen.around_dice(_NEARBY)) >= least:
        return True
    # Only the edges of a moving thing change, so join up those that lie within a side of each other.
    joined = cv2.dilate(motion, np.ones((round(side) + 1,) * 2, np.uint8))
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(joined)
    areas = np.bincount(labels.astype(np.int32, copy=False)[motion > 0], minlength=count)
    spans = np.maximum(boxes[:, cv2.CC_STAT_WIDTH], boxes[:, cv2.CC_STAT_HEIGHT]) - side
    return bool(np.any((spans <= _LOOSE_SPAN * side) & (areas >= least)))


def is_bare(with_dice: Sighting, thumbnail: Picture) -> bool:
    """Whether the dice are gone and all else is as it was. A hand or a cup over them changes much more."""
    faces, beside = with_dice.around_dice(0.5), ~with_dice.around_dice(0.9)
    other = changed(with_dice.thumbnail, thumbnail, NOISE_LEVELS)
    face_area, ring = cv2.countNonZero(faces), with_dice.around_dice(1.4) & beside
    if not face_area or not cv2.countNonZero(ring):
        return False
    then, later = (sum(cv2.mean(seen, ring)) + 1 for seen in (with_dice.thumbnail, thumbnail))
    return (
        later > 0.7 * then  # on a black cup, too little else changes when the light goes down
        and share(other, of=faces) > 0.5 > share(other, of=ring)
        and cv2.countNonZero(other & beside) < _SHADOW_AREA * face_area
    )


def is_in_hand(before: Sighting, now: Sighting) -> bool:
    """From above: whether the dice are mostly surrounded by skin that wasn't there before."""
    ring = now.around_dice(1.5) & ~now.around_dice(0.9) & ~before.around_dice(0.9)
    blue, green, red, _ = cv2.mean(now.thumbnail, ring)
    may_be_skin = red > max(green, _SKIN_WARMTH * blue)
    has_come = changed(before.thumbnail, now.thumbnail, _OBJECT_LEVELS)
    return may_be_skin and share(has_come, of=ring) > 0.5


def share(mask: Mask, *, of: Mask) -> float:
    """How much of one mask the other covers."""
    return cv2.countNonZero(mask & of) / max(cv2.countNonZero(of), 1)


def _over(difference: cv2.typing.MatLike, levels: int) -> Mask:
    _, channels = cv2.threshold(difference, levels, 255, cv2.THRESH_BINARY)
    _, in_any = cv2.threshold(cv2.cvtColor(channels, cv2.COLOR_BGR2GRAY), 0, 255, cv2.THRESH_BINARY)
    return np.asarray(in_any, np.uint8)
