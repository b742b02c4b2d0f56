"""Notices a hand that comes, takes no die from the window, and goes: it may have fetched one from the lid."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.tracker.follower import Track
from vision.tracker.likeness import SIDE, Miniature

_RIM = 0.85  # of the way from the middle to the picture's nearest edge
_HAND_LEVELS = 20  # by which some of a hand differs from the room behind it
_HAND_AREA = 1.5  # faces: more than a die that is taken from the rim, and less than a hand or a cup
_TOUCH = 0.6  # sides
_GRASP = 2.0  # sides round a hand's way in, and round the furthest place that it reaches
_PAUSE_SECONDS = 0.3  # what keeps still for longer is no hand on an errand


class HandReturnDetector:
    """Marks the dice that left where such a hand then went as `revisited`."""

    def __init__(self, scene: Miniature, now: float) -> None:
        self._before, self._began, self._moved_at = scene, now, now
        self._way_in: NDArray[np.complex128] | None = None
        self._touched: dict[Track, complex] = {}

    def watch(self, scene: Miniature, now: float, *, calm: bool, gone: Sequence[Track]) -> None:
        changed = np.asarray(cv2.absdiff(scene.grey, self._before.grey) > _HAND_LEVELS)
        if calm:
            took_a_die = any(track.lost_at and track.lost_at > self._began for track in gone)
            hand_has_gone = changed.sum() < _HAND_AREA * SIDE**2
            if hand_has_gone and not took_a_die:
                self._mark_furthest()
            if hand_has_gone or took_a_die or now - self._moved_at > _PAUSE_SECONDS:
                self._before, self._began, self._way_in, self._touched = scene, now, None, {}
            return
        self._moved_at = now
        if self._way_in is None:
            self._way_in = scene.place(np.argwhere(changed) @ np.array([1j, 1]))
        for track in gone:
            place = None if track in self._touched else _exit(track, scene)
            if place is not None and changed[scene.discs([place], _TOUCH) > 0].any():
                self._touched[track] = place

    def _mark_furthest(self) -> None:
        """Marks the dice where the hand turned back, or all that it passed if it came in unseen."""
        way_in = np.zeros(0) if self._way_in is None else self._way_in
        depths = {place: np.abs(way_in - place).min(initial=np.inf) for place in self._touched.values()}
        goal = max(depths, key=depths.__getitem__, default=None)
        if goal is not None and depths[goal] > _GRASP:
            for track, place in self._touched.items():
                track.revisited = track.revisited or abs(place - goal) < _GRASP or not way_in.size


def _exit(track: Track, scene: Miniature) -> complex | None:
    """Where its way crosses the rim of the window, or of the picture."""
    if (heading := track.heading) is None:
        return None
    radius, start = _RIM * min(scene.grey.shape) / 2 / SIDE, track.place / heading
    further = max(radius**2 - start.imag**2, 0) ** 0.5 - start.real
    return complex(track.place + max(further, 0) * heading)
