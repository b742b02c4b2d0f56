"""Decides which frames are worth reading.

A reading costs as much as ten thumbnails, and that of a blur as much as fifty. On a slow computer everything
that happens meanwhile is missed, so the reader is kept for dice that have stopped.
"""

import math

import numpy as np

from vision.reader.pips import Floats
from vision.reading import Mount, Picture
from vision.tracker.cloth import lies_within, moved_since
from vision.tracker.motion import Mask, is_all_over
from vision.tracker.resting import SHARP, RestingDice
from vision.tracker.sighting import Sighting

_SORTING_SECONDS = 1.5  # for a hand to come back for the next die, which a reading now would miss
_LOOKING_FRAMES = 8  # of calm, after which nothing new turns up

# While something else moves, new pips are read once they have stayed put for so many samples.
_SAMPLE_SECONDS, _STEADY_SAMPLES = 0.09, 2
_STEADY, _STEADY_LEVELS = 0.8, 20  # the share of their pixels that change by less than this
_THING_SECONDS = 0.06  # between two looks at the things on the cloth, while a hand moves
_TURNING_FRAMES = 3  # for which a hand-held camera seems still as it sways back
_SHAKY_SECONDS = 0.09  # between readings from above while all moves, as it does under a hand-held camera
_KNOCK_FRAMES = 20  # for which a propped phone wobbles after a knock


class ReadScheduler:
    def __init__(self, mount: Mount) -> None:
        self._mount = mount
        self._sample: Floats | None = None
        self._sampled_at = -math.inf
        self._steady_samples = self._shaky_frames = self._calm_frames = 0
        self._things_seen: tuple[float, Picture, Mask] | None = None
        self._things_moved_at, self._things_rolled = -math.inf, False

    def seconds_landed(self, now: float, thumbnail: Picture, latest: Sighting, resting: RestingDice) -> float:
        """From above, while a hand moves: for how long unread things have lain still and clear of it.

        Beside dice that are followed they must have rolled there, or each step of a sorting would be read.
        """
        last = self._things_seen
        if resting.cloth is None or (last and now - last[0] < _THING_SECONDS):
            return 0
        resting.cloth.follow(thumbnail)
        things = resting.strangers(thumbnail)
        self._things_seen = now, thumbnail, things
        if last is None or now - last[0] > 3 * _THING_SECONDS or not things.any():
            self._things_moved_at, self._things_rolled = now, False
            return 0
        _, before, earlier_things = last
        if moved_since(before, thumbnail, things):
            self._things_moved_at = now
            self._things_rolled |= bool(earlier_things.any()) and not lies_within(earlier_things, things)
        elif not moved_since(latest.thumbnail, thumbnail, things):
            self._things_moved_at, self._things_rolled = now, False
        return now - self._things_moved_at if self._things_rolled or not resting.lying else 0

    def is_due(
        self, now: float, latest: Sighting, resting: RestingDice, motion: Mask | None, calm: float
    ) -> bool:
        """Whether to read this frame, which may show other dice than the `latest` reading."""
        waited = now - latest.time
        if motion is None:
            self._calm_frames += 1
            if self._calm_frames > _TURNING_FRAMES:
                self._shaky_frames = 0
            # While dice are only being taken away, following them says all that a reading would.
            only_fewer = resting.lacks_dice and (
                self._calm_frames > _LOOKING_FRAMES or not resting.has_news()
            )
            return not only_fewer or calm >= _SORTING_SECONDS
        self._calm_frames = 0
        if self._mount is Mount.ABOVE and is_all_over(motion):
            self._shaky_frames += 1
            if self._shaky_frames > _KNOCK_FRAMES and waited >= _SHAKY_SECONDS * (
                1 if resting.is_disturbed else 5
            ):
                return True
        return now - self._sampled_at >= _SAMPLE_SECONDS and self._has_steady_news(now, resting)

    def _has_steady_news(self, now: float, resting: RestingDice) -> bool:
        before, shades = self._sample, resting.scene.grey
        is_recent = now - self._sampled_at < 3 * _SAMPLE_SECONDS
        self._sample, self._sampled_at = shades, now
        spots = resting.new_spots() > 0
        if not spots.any():
            return not resting.lacks_dice and resting.is_disturbed and resting.lies_still
        is_steady = (
            is_recent
            and before is not None
            and before.shape == shades.shape
            and np.mean(np.abs(shades - before)[spots] < _STEADY_LEVELS) >= _STEADY
            and resting.new_spots(SHARP).any()
        )
        self._steady_samples = self._steady_samples + 1 if is_steady else 0
        return self._steady_samples >= _STEADY_SAMPLES
