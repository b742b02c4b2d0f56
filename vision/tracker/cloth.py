"""From above: the look of the table without its dice, learnt through the evening, and what lies on it."""

from collections import deque
from functools import reduce
from statistics import median

import cv2
import numpy as np

from vision.reading import Picture
from vision.tracker.motion import Mask, grown, is_all_over
from vision.tracker.sighting import Sighting

_VIEWS = 2  # what matches either is cloth, so a hand or a coin that was learnt by mistake leaves no trace
_OTHER_LEVELS = 22  # by which a thing differs from the cloth and its neighbouring pixels
_CORNERS, _FEWEST_CORNERS = 80, 12  # by which a view is fitted to a camera that was knocked
_USUAL_SIDE = 0.07  # of the picture's shorter edge, until a die has been read
_LEAST_AREA = 0.3  # faces: less is a crumb
_THICKEST = 2.0  # sides from the edge to the middle of a heap of dice. A cup has more
_HAND_AREA = 3  # faces
_GONE_DETAIL = 0.7  # of the detail that was learnt there: what has less is a place where something lay
_RECENT_LULLS = 8


class _View:
    """One picture of the bare cloth."""

    def __init__(self, bare: Picture) -> None:
        self._bare, self._grey = bare, _grey(bare)
        self._corners = cv2.goodFeaturesToTrack(self._grey, _CORNERS, 0.01, min(bare.shape[:2]) / 20)
        self._show(bare)

    def fit(self, thumbnail: Picture) -> None:
        """Moves and brightens it to match, as far as it can be found there."""
        fitted = self.picture
        if self._corners is not None and len(self._corners) >= _FEWEST_CORNERS:
            start = self._corners
            moved, _, _ = cv2.calcOpticalFlowPyrLK(
                self._grey, _grey(thumbnail), start, start.copy(), winSize=(15, 15)
            )
            warp, agreeing = cv2.findHomography(start, moved, cv2.RANSAC, 1, maxIters=200)
            if warp is not None and agreeing.sum() >= _FEWEST_CORNERS:
                fitted = thumbnail.copy()
                cv2.warpPerspective(
                    self._bare, warp, self._grey.shape[::-1], fitted, borderMode=cv2.BORDER_TRANSPARENT
                )
        gain = np.median((thumbnail[::8, ::8] + 1.0) / (fitted[::8, ::8] + 1.0))
        self._show(np.asarray(cv2.convertScaleAbs(fitted, alpha=float(gain)), np.uint8))

    def unlike(self, thumbnail: Picture) -> Mask:
        return ~np.asarray(cv2.inRange(thumbnail, self._darkest, self._lightest), np.uint8)

    def _show(self, picture: Picture) -> None:
        self.picture, near = picture, np.ones((3, 3), np.uint8)
        slack = np.full_like(picture, _OTHER_LEVELS)
        self._darkest = cv2.subtract(cv2.erode(picture, near), slack)
        self._lightest = cv2.add(cv2.dilate(picture, near), slack)


class Cloth:
    """All of it works on thumbnails. Where the camera moves too much, everything counts as lying on it."""

    def __init__(self, first: Picture) -> None:
        self._views = deque([_View(first)], maxlen=_VIEWS)
        self.side = _USUAL_SIDE * min(first.shape[:2])
        self._lulls: deque[Mask] = deque(maxlen=_RECENT_LULLS)
        self.note_lull(first)

    def learn(self, seen: Sighting) -> None:
        """Takes all but the dice of this sighting for cloth."""
        bare = seen.thumbnail.copy()
        cv2.copyTo(self._views[-1].picture, seen.around_dice(1.3), bare)
        self._views.append(_View(bare))
        self.side = median(die.side for die in seen.reading.dice) * seen.thumbnail_scale

    def fit(self, thumbnail: Picture) -> None:
        """Follows a knock to the camera, or a change of light."""
        if is_all_over(self.covered(thumbnail)):
            for view in self._views:
                view.fit(thumbnail)

    def covered(self, thumbnail: Picture) -> Mask:
        """Where the cloth does not show."""
        return reduce(np.bitwise_and, (view.unlike(thumbnail) for view in self._views))

    def things(self, thumbnail: Picture) -> tuple[list[Mask], bool]:
        """Each thing that could be a die or a heap of dice; and whether a hand or a cup is in view."""
        covered = cv2.morphologyEx(self.covered(thumbnail), cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
        covered = cv2.morphologyEx(covered, cv2.MORPH_OPEN, np.ones((4, 4), np.uint8))
        things, has_hand = [], False
        for outline in cv2.findContours(covered, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if (area := cv2.contourArea(outline) / self.side**2) < _LEAST_AREA:
                continue
            thing = np.zeros(covered.shape, np.uint8)
            cv2.drawContours(thing, [outline], 0, 255, cv2.FILLED)
            left, top, width, height = cv2.boundingRect(outline)
            box = np.s_[max(top - 1, 0) : top + height + 1, max(left - 1, 0) : left + width + 1]
            is_inside = thing[box].shape == (height + 2, width + 2)
            if (
                not is_inside
                or cv2.distanceTransform(thing[box], cv2.DIST_L2, 3).max() > _THICKEST * self.side
            ):
                has_hand = has_hand or area > _HAND_AREA
            elif _detail(thumbnail[box]) > _GONE_DETAIL * _detail(self._views[-1].picture[box]):
                things.append(thing)
        return things, has_hand

    def note_lull(self, thumbnail: Picture, *, afresh: bool = False) -> None:
        """Remembers what lies there while nothing moves; `afresh`, instead of what lay there before."""
        self.fit(thumbnail)
        things, has_hand = self.things(thumbnail)
        if afresh:
            self._lulls.clear()
        if not has_hand:
            self._lulls.append(sum(things, np.zeros(thumbnail.shape[:2], np.uint8)))

    def only_gained(self, thumbnail: Picture, faces: Mask) -> bool:
        """Whether these faces came while all else lay still. A die that is only moved leaves a gap."""
        bare = (
            lull
            for lull in reversed(self._lulls)
            if 2 * cv2.countNonZero(lull & faces) < cv2.countNonZero(faces)
        )
        before = next(bare, None)
        now = grown(self.covered(thumbnail), 2)
        return before is not None and cv2.countNonZero(before & ~now) < _LEAST_AREA * self.side**2


def _grey(picture: Picture) -> cv2.typing.MatLike:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def _detail(picture: Picture) -> float:
    return float(np.abs(cv2.Laplacian(picture, cv2.CV_16S)).mean())
