"""From above: the look of the table without its dice, learnt through the evening, and what lies on it."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import reduce
from statistics import median

import cv2
import numpy as np

from vision.reading import Die, Picture
from vision.tracker.motion import Mask, changed, differs, grown, is_all_over, moving, share
from vision.tracker.sighting import Sighting

_VIEWS = 2  # what matches either is cloth, so a hand or a coin that was learnt by mistake leaves no trace
_OTHER_LEVELS = 22  # by which a thing differs from the cloth and its neighbouring pixels
_CORNERS, _FEWEST_CORNERS = 80, 12  # by which a view is fitted to a camera that was knocked
_USUAL_SIDE = 0.07  # of the picture's shorter edge, until a die has been read
_LEAST_AREA = 0.3  # faces: less is a crumb
_THICKEST = 2.0  # sides from the edge to the middle of a heap of dice. A cup has more
_HAND_AREA = 3  # faces
_GONE_DETAIL = 0.7  # of the detail that was learnt there: what has less is a place where something lay
_CUP_REACH, _CUP_SHARE = 1.5, 0.85  # sides round a die, and how much of that a cup hides but fingers do not
_SAME_PLACE = 0.8  # of a thing that lies still is where it was in the frame before
_ROLLING_REACH = 6  # sides from where a die lies, within which it is looked for on its way
_STIRRED = 0.02  # of a thing's pixels
_GRID, _MOST_PARTS = 4, 13  # parts of the picture each way, and in all
_SPECKS = 0.002  # of a part: no more than this is noise
_RECENT_LULLS = 8
_LIGHT = (0.6, 1.6)  # times as bright: as far as a camera's exposure goes
_SAME_LIGHT = 0.02  # a change of it that is too small to matter
_FURNITURE_RESTS = (
    3  # in a row, after which something as large as a hand that has not moved belongs to the table
)


class _View:
    """One picture of the bare cloth."""

    def __init__(self, bare: Picture) -> None:
        self._bare, self._placed, self._grey = bare, bare, _grey(bare)
        self._corners = cv2.goodFeaturesToTrack(self._grey, _CORNERS, 0.01, min(bare.shape[:2]) / 20)
        self.rim = _rim(np.eye(3), bare)
        """The edge of the picture, and whatever part of it the view does not reach."""
        self._show(1)

    def move(self, thumbnail: Picture) -> None:
        """Lays it over the thumbnail, if it can be found there."""
        if self._corners is None or len(self._corners) < _FEWEST_CORNERS:
            return
        start, grey = self._corners, _grey(thumbnail)
        moved, _, _ = cv2.calcOpticalFlowPyrLK(self._grey, grey, start, start.copy(), winSize=(15, 15))
        warp, agreeing = cv2.findHomography(start, moved, cv2.RANSAC, 1, maxIters=200)
        if warp is not None and agreeing.sum() >= _FEWEST_CORNERS:
            self._placed, size = thumbnail.copy(), grey.shape[::-1]
            cv2.warpPerspective(self._bare, warp, size, self._placed, borderMode=cv2.BORDER_TRANSPARENT)
            self.rim = _rim(warp, thumbnail)
            self._show(self._gain)

    def expose(self, thumbnail: Picture) -> None:
        """Makes it as bright as the thumbnail."""
        gain = np.median((thumbnail[::12, ::12] + 1.0) / (self._placed[::12, ::12] + 1.0))
        if abs(gain - self._gain) > _SAME_LIGHT:
            self._show(float(np.clip(gain, *_LIGHT)))

    def unlike(self, thumbnail: Picture) -> Mask:
        return ~np.asarray(cv2.inRange(thumbnail, self._darkest, self._lightest), np.uint8)

    def _show(self, gain: float) -> None:
        self._gain, near = gain, np.ones((3, 3), np.uint8)
        self.picture = picture = np.asarray(cv2.convertScaleAbs(self._placed, alpha=gain), np.uint8)
        slack = np.full_like(picture, _OTHER_LEVELS)
        self._darkest = cv2.subtract(cv2.erode(picture, near), slack)
        self._lightest = cv2.add(cv2.dilate(picture, near), slack)


class Cloth:
    """The bare table, in thumbnails. Where the camera moves too much, everything counts as lying on it."""

    def __init__(self, first: Picture) -> None:
        self._views = deque([_View(first)], maxlen=_VIEWS)
        self._covered: tuple[Picture, Mask] | None = None  # the last answer, which is asked for often
        self._sorted: tuple[Mask, tuple[list[Mask], bool]] | None = None  # the same
        self.side = _USUAL_SIDE * min(first.shape[:2])
        self._lulls: deque[Mask] = deque(maxlen=_RECENT_LULLS)
        self._hand_rests, self._last_rest = 0, first
        self.note_lull(first)

    def learn(self, seen: Sighting) -> None:
        """Takes all but the dice of this sighting for cloth, unless a hand is passing."""
        self.side = median(die.side for die in seen.reading.dice) * seen.thumbnail_scale
        before, self._last_rest = self._last_rest, seen.thumbnail
        if self.has_hand(seen.thumbnail):
            large = self.covered(seen.thumbnail) & ~seen.around_dice(1.3)
            self._hand_rests = 1 if moved_since(before, seen.thumbnail, large) else self._hand_rests + 1
        else:
            self._hand_rests = 0
        if self._hand_rests % _FURNITURE_RESTS:
            return
        bare, last = seen.thumbnail.copy(), self._views[-1]
        fingertips = grown(last.rim, round(2 * self.side)) & self.covered(seen.thumbnail)
        fingertips = grown(fingertips & changed(before, seen.thumbnail), 1)
        cv2.copyTo(last.picture, seen.around_dice(1.3) | fingertips, bare)
        self._views.append(_View(bare))
        self._covered = None

    def fit(self, thumbnail: Picture) -> None:
        """Follows a knock to the camera, or a change of light."""
        is_knocked = is_all_over(self.covered(thumbnail))
        for view in self._views:
            if is_knocked:
                view.move(thumbnail)
            view.expose(thumbnail)
        self._covered = None

    def follow(self, thumbnail: Picture) -> None:
        """Fits itself anew only if it no longer fits at all, which is cheap enough for every frame."""
        if _is_everywhere(self.covered(thumbnail)):
            self.fit(thumbnail)

    def covered(self, thumbnail: Picture) -> Mask:
        """Where the cloth does not show."""
        if self._covered is None or self._covered[0] is not thumbnail:
            masks = (view.unlike(thumbnail) for view in self._views)
            self._covered = thumbnail, reduce(np.bitwise_and, masks)
        return self._covered[1]

    def things(self, thumbnail: Picture) -> list[Mask]:
        """Each thing that could be a die or a heap of dice."""
        return self._things_and_hand(thumbnail)[0]

    def has_hand(self, thumbnail: Picture) -> bool:
        """Whether a hand or a cup is in view."""
        return self._things_and_hand(thumbnail)[1]

    def _all_things(self, thumbnail: Picture) -> Mask:
        return reduce(np.bitwise_or, self.things(thumbnail), np.zeros(thumbnail.shape[:2], np.uint8))

    def _things_and_hand(self, thumbnail: Picture) -> tuple[list[Mask], bool]:
        mask = self.covered(thumbnail)
        if self._sorted and self._sorted[0] is mask:
            return self._sorted[1]
        covered = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
        covered = cv2.morphologyEx(covered, cv2.MORPH_OPEN, np.ones((4, 4), np.uint8))
        things, has_hand = [], False
        for outline in cv2.findContours(covered, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if (area := cv2.contourArea(outline) / self.side**2) < _LEAST_AREA:
                continue
            thing = np.zeros(covered.shape, np.uint8)
            cv2.drawContours(thing, [outline], 0, 255, cv2.FILLED)
            left, top, width, height = cv2.boundingRect(outline)
            box = np.s_[max(top - 1, 0) : top + height + 1, max(left - 1, 0) : left + width + 1]
            is_inside = not any((thing[box] & view.rim[box]).any() for view in self._views)
            thickness = cv2.distanceTransform(thing[box], cv2.DIST_L2, 3).max() if is_inside else np.inf
            if thickness > _THICKEST * self.side:
                has_hand = has_hand or area > _HAND_AREA
            elif _detail(thumbnail[box]) > _GONE_DETAIL * _detail(self._views[-1].picture[box]):
                things.append(thing)
        self._sorted = mask, (things, has_hand)
        return things, has_hand

    def frames_hidden(self, seen: Sighting, dice: Sequence[Die], thumbnails: Sequence[Picture]) -> int:
        """In how many of the thumbnails a cup or a flat hand lay over the places of all these dice."""
        places = seen.around_dice(_CUP_REACH, dice)
        return sum(share(self.covered(each), of=places) > _CUP_SHARE for each in self._fitted(thumbnails))

    def things_on_the_way(
        self, seen: Sighting, before: Sighting, thumbnails: Sequence[Picture]
    ) -> list[Mask]:
        """For each thumbnail that has any, from the last back: things where no die lies or lay `before`."""
        self.fit(seen.thumbnail)
        lying = (
            self._all_things(seen.thumbnail)
            | before.around_dice(0.7)
            | seen.around_dice(0.7, seen.clear_dice)
        )
        way = seen.around_dice(_ROLLING_REACH) & ~grown(lying, 1)
        found = []
        for each in self._fitted(thumbnails):
            if not differs(before.thumbnail, each):  # what rolled earlier was the last throw
                break
            free = [thing for thing in self.things(each) if share(way, of=thing) > 0.5]
            if free:
                found.append(reduce(np.bitwise_or, free))
        return found

    def _fitted(self, thumbnails: Sequence[Picture]) -> Iterator[Picture]:
        """Fits itself to each thumbnail in turn, from the last back, and ends up fitted to the last."""
        try:
            for thumbnail in reversed(thumbnails):
                self.follow(thumbnail)
                yield thumbnail
        finally:
            self.follow(thumbnails[-1])

    def surrounds(self, seen: Sighting) -> bool:
        """Whether it shows round the dice of this sighting."""
        self.fit(seen.thumbnail)
        return share(self.covered(seen.thumbnail), of=seen.around_dice(2) & ~seen.around_dice(0.9)) < 0.5

    def note_lull(self, thumbnail: Picture, *, afresh: bool = False) -> None:
        """Remembers what lies there while nothing moves; `afresh`, instead of what lay there before."""
        self.fit(thumbnail)
        if afresh:
            self._lulls.clear()
        if not self.has_hand(thumbnail):
            self._lulls.append(self._all_things(thumbnail))

    def only_gained(self, seen: Sighting, dice: Sequence[Die]) -> bool:
        """Whether any of these dice came while all else lay still. A die that is only moved leaves a gap."""
        covered, least = self.covered(seen.thumbnail), _LEAST_AREA * self.side**2
        faces = seen.around_dice(0.5, dice) & covered
        with_fewer = (
            lull for lull in reversed(self._lulls) if cv2.countNonZero(faces & ~grown(lull, 2)) > least
        )
        before = next(with_fewer, None)
        # A hand, or its shadow, may cover the gap.
        now = self._all_things(seen.thumbnail) | (covered & seen.around_dice(1.3))
        return before is not None and cv2.countNonZero(before & ~grown(now, 2)) < least


def lies_within(things: Mask, others: Mask) -> bool:
    """Whether things lie where others do in another frame, as they would if they had not moved."""
    return share(others, of=things) >= _SAME_PLACE


def moved_since(before: Picture, thumbnail: Picture, things: Mask) -> bool:
    """Whether these things of the thumbnail have moved on the cloth, however the camera has."""
    if _is_everywhere(changed(before, thumbnail)):
        view = _View(before)
        view.move(thumbnail)
        before = view.picture
    motion = moving(before, thumbnail)
    return motion is not None and share(motion, of=things) > _STIRRED


def _is_everywhere(mask: Mask) -> bool:
    """Whether most parts of the picture have some of it, as when the camera sways. An arm spans fewer."""
    parts = (part for band in np.array_split(mask, _GRID) for part in np.array_split(band, _GRID, axis=1))
    return sum(cv2.countNonZero(part) > _SPECKS * part.size for part in parts) >= _MOST_PARTS


def _rim(warp: cv2.typing.MatLike, picture: Picture) -> Mask:
    inside = cv2.warpPerspective(np.full(picture.shape[:2], 255, np.uint8), warp, picture.shape[1::-1])
    return ~np.asarray(cv2.erode(inside, np.ones((5, 5), np.uint8), borderValue=(0,)), np.uint8)


def _grey(picture: Picture) -> cv2.typing.MatLike:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def _detail(picture: Picture) -> float:
    return float(np.abs(cv2.Laplacian(picture, cv2.CV_16S)).mean())
