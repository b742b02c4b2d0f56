"""Tells a view of the table from a covered lens, on thumbnails of the whole frame."""

import cv2
import numpy as np

from vision.reading import Mount, Picture
from vision.tracker.motion import Mask

_LIT_LEVELS = 12  # a picture with nothing brighter was taken with the light off
_EDGE_LEVELS = 10  # within three pixels: more than noise, or than anything as near the lens as a finger
_EDGE_SHARE = 0.0005  # of the pixels: the outline of one small die
_OTHER_LEVELS = 22  # by which a cover differs from the table, and a shift of exposure does not
_RIM_GAP = 0.03  # of the picture's height: a nick in the window's rim, too narrow for what hides a die
_BORDER_SHARE = 0.75  # of the picture's border is the lid's underside, wherever the window touches it


def is_lit(thumbnail: Picture) -> bool:
    """Whether there is any light."""
    return bool(thumbnail.max() > _LIT_LEVELS)


def is_blank(thumbnail: Picture) -> bool:
    """Whether nothing in it has an outline: a covered lens, but also a plain table with no dice."""
    edges = _edges(thumbnail)
    return cv2.countNonZero(edges) < _EDGE_SHARE * edges.size or not is_lit(thumbnail)


def is_covered(thumbnail: Picture, before: Picture, mount: Mount) -> bool:
    """Whether the view of `before` is lost. From below, the window's rim or its scratches always show."""
    return is_blank(thumbnail) and (
        mount is Mount.BELOW or not is_lit(thumbnail) or bool(np.mean(_unlike(thumbnail, before)) > 0.5)
    )


def shows_whole_window(thumbnail: Picture, before: Picture) -> bool:
    """From below: whether the rim runs all round as it did. Whatever hides the window must cross it."""
    unlike = _unlike(thumbnail, before)
    if np.concatenate([unlike[0], unlike[-1], unlike[:, 0], unlike[:, -1]]).mean() > 1 - _BORDER_SHARE:
        return False
    rows, columns = unlike.shape
    gap = np.ones((round(_RIM_GAP * rows) + 1,) * 2, np.uint8)
    walls = cv2.dilate(_edges(thumbnail) & _edges(before), gap)
    outside = cv2.copyMakeBorder(walls, 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=0)
    cv2.floodFill(outside, None, (0, 0), (1,))
    middle = outside[rows // 3 : -rows // 3, (columns - rows // 3) // 2 : (columns + rows // 3) // 2]
    return not (middle == 1).any()


def _unlike(one: Picture, other: Picture) -> Mask:
    return np.asarray(cv2.absdiff(one, other).max(axis=2) > _OTHER_LEVELS, np.uint8)


def _edges(thumbnail: Picture) -> Mask:
    grey = cv2.blur(cv2.cvtColor(thumbnail, cv2.COLOR_BGR2GRAY), (2, 2))
    relief = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    return np.asarray(cv2.threshold(relief, _EDGE_LEVELS, 255, cv2.THRESH_BINARY)[1], np.uint8)
