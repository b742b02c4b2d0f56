"""What becomes of the dice between two readings, by thumbnails alone."""

from collections.abc import Sequence
from statistics import median

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.reading import Die, Mount, Picture
from vision.tracker.cloth import Cloth
from vision.tracker.follower import Track, follow, start_track
from vision.tracker.hand_return import HandReturnDetector
from vision.tracker.likeness import SIDE, Miniature
from vision.tracker.motion import Mask, grown, is_bare, opened
from vision.tracker.sighting import Sighting

_USUAL_SIDE = 0.12  # of the picture's shorter edge, until a die has been read
_SPOTTY = 0.4  # of the usual pip's spottiness: less is a fingertip, a blur or the rim of a cup
_LEAST_SPOTTY = 8.0  # the same in grey levels, until a die has been read
_DIE_REACH = 0.85  # sides from a die's middle that hold its corners and its side faces
_AWAY_SECONDS = 0.15  # dice unseen for less were only blurred by a quick slide
_LONG_AWAY_SECONDS = 0.5  # and those unseen for more are not tumbling either
_HIDDEN_SECONDS = 0.08  # between looks from above, where fingers hide what they do to dice anyway
_INNER_WINDOW = 0.75  # of the way to the picture's edge: further out, a hand and the rim close an outline
_LEAST_WIDTH = 0.6  # sides of a die that show beside others
_MOVED = 0.25  # sides
SHARP = 1.8
"""Times as spotty as the least that could be a pip: the rim of a cup is not."""


class RestingDice:
    """The dice of the last rest, followed since."""

    def __init__(self, rest: Sighting, mount: Mount, before: "RestingDice | None" = None) -> None:
        self.cloth: Cloth | None = None
        if mount is Mount.ABOVE:
            self.cloth = before.cloth if before else Cloth(rest.thumbnail)
        self._thumbnail, self._watched_at, self._was_calm = rest.thumbnail, rest.time, True
        self.rest = rest
        dice = rest.clear_dice
        usual = before.side if before else _USUAL_SIDE * min(rest.picture.shape[:2])
        self.side: float = median(die.side for die in dice) if dice else usual
        """Of a die, in the picture's pixels."""
        self.scene = self._first_scene = self._miniature(rest.thumbnail)
        self._inner_radius: float = _INNER_WINDOW * min(rest.picture.shape[:2]) / 2 / self.side
        self.tracks = [start_track(die.pips, self.place(die), self.scene, rest.time) for die in dice]
        self._spotty: float = before._spotty if before else _LEAST_SPOTTY
        if dice:
            spottiness = self.scene.spottiness
            pips = (
                spottiness[self.scene.discs([track.place], 0.4) > 0].max(initial=0) for track in self.tracks
            )
            self._spotty = _SPOTTY * float(median(pips))
        self._known_spots = np.zeros(self.scene.grey.shape, np.uint8)
        self.overlook_unclear(rest)
        self.cleared = False
        """All the dice were gone at once."""
        self.bare = False
        """And, from above, their empty places were in plain view."""
        self._empty_since: float | None = None
        self._hand_returns = HandReturnDetector(self.scene, rest.time)

    def watch(self, thumbnail: Picture, now: float, *, calm: bool, outside: Sequence[Track]) -> None:
        """Takes in a frame. `outside` are dice that left before this rest."""
        if self.cloth and calm == self._was_calm and now - self._watched_at < _HIDDEN_SECONDS:
            return
        self._was_calm = calm
        self.scene, self._thumbnail, self._watched_at = self._miniature(thumbnail), thumbnail, now
        follow(self.tracks, self.scene, now)
        lost = [track for track in self.tracks if track.lost_at is not None]
        unsure = [track for track in lost if not track.is_absent]
        all_lost = len(lost) == len(self.tracks)
        is_tidy = bool(unsure or (all_lost and not self.bare)) and not self.new_spots().any()
        if is_tidy and self.rest.has_faceless and not self.cloth:
            is_tidy = not self.scene.die_shapes.any()
        # Nothing can come between the plate and a die that lies on it.
        if unsure and is_tidy and not (self.cloth and self.cloth.has_hand(thumbnail)):
            for track in unsure:
                track.is_absent = now - track.path[-1].time > (
                    _AWAY_SECONDS / 2 if calm else _LONG_AWAY_SECONDS
                )
        if not (all_lost and is_tidy):
            self._empty_since = None
        elif self._empty_since is None:
            self._empty_since = now
        elif now - self._empty_since > _AWAY_SECONDS:
            self.bare = self.bare or bool(self.cloth and is_bare(self.rest, thumbnail))
            self.cleared = self.bare or not self.cloth
        if not self.cloth:
            self._hand_returns.watch(self.scene, now, calm=calm, gone=[*outside, *lost])

    @property
    def is_empty(self) -> bool:
        """Whether no die is followed, and no new pips show."""
        return all(track.lost_at is not None for track in self.tracks) and not self.new_spots().any()

    @property
    def lying(self) -> list[Die]:
        """Those dice of the rest that are still followed."""
        return [
            die for die, track in zip(self.rest.clear_dice, self.tracks, strict=True) if track.lost_at is None
        ]

    @property
    def lacks_dice(self) -> bool:
        return not self.tracks or any(track.lost_at is not None for track in self.tracks)

    @property
    def is_disturbed(self) -> bool:
        """Whether a die has gone or moved. From above, all moving as one is the camera's doing."""
        shifts = np.array([track.place - track.origin for track in self.tracks])
        if self.lacks_dice:
            return True
        return bool(np.abs(shifts - (shifts.mean() if self.cloth else 0)).max() > _MOVED)

    @property
    def is_as_read(self) -> bool:
        """Whether the same dice lie in the same places, and no others."""
        untouched = not self.is_disturbed and not any(track.was_lost for track in self.tracks)
        return self.rest.reading.sure and untouched and not self.has_news()

    @property
    def lies_still(self) -> bool:
        return all(abs(track.travel) < _MOVED for track in self.tracks)

    def new_spots(self, sharpness: float = 1) -> NDArray[np.uint8]:
        """A mask of what looks like pips, but for the dice that are being followed and what was there."""
        hidden = [track.origin for track in self.tracks if self.cloth and not track.is_absent]
        where = ~self._known_spots & ~self.scene.discs(self._places() + hidden, _DIE_REACH)
        if self.cloth:
            where &= self.scene.sized(self.cloth.covered(self._thumbnail))
        return self._spots(sharpness) & where if where.any() else where

    def has_news(self) -> bool:
        """Whether something shows that may be a die, and is not being followed."""
        if self.cloth:
            sharpness = SHARP if self.cloth.has_hand(self._thumbnail) else 1
            return bool(self.strangers(self._thumbnail).any() or self.new_spots(sharpness).any())
        if self.new_spots().any():
            return True
        middle = self.scene.discs([0], self._inner_radius) & ~self.scene.discs(self._places(), _DIE_REACH)
        shapes = self.scene.die_shapes & middle
        return bool(
            shapes.any() and opened(shapes & ~self._first_scene.die_shapes, _LEAST_WIDTH * SIDE).any()
        )

    def is_clear_of_rim(self, die: Die) -> bool:
        return abs(self.place(die)) < self._inner_radius

    def was_pushed_to_rim(self, die: Die) -> bool:
        """Whether a die was followed along the plate to where this one lies, and lost there."""
        ends = (track.place for track in self.tracks if track.slid and track.lost_at is not None)
        return any(abs(end - self.place(die)) < 2 * _MOVED for end in ends)

    def strangers(self, thumbnail: Picture) -> Mask:
        """From above: a mask of the things on the cloth that are no followed dice."""
        followed, strangers = self.scene.discs(self._places(), 0.5), np.zeros(thumbnail.shape[:2], np.uint8)
        for thing in self.cloth.things(thumbnail) if self.cloth else ():
            if not (self.scene.sized(thing) & followed).any():
                strangers |= thing
        return strangers

    def shapes(self, thumbnail: Picture) -> Mask:
        """A mask of what has the outline of dice in this thumbnail."""
        shapes = 255 * self._miniature(thumbnail).die_shapes
        return np.asarray(
            cv2.resize(shapes, thumbnail.shape[1::-1], interpolation=cv2.INTER_NEAREST), np.uint8
        )

    def overlook_unclear(self, seen: Sighting) -> None:
        """Takes in a reading of the latest frame. Pips of no clear die, as on the rim, are no more news."""
        clear = self.scene.discs([self.place(die) for die in seen.clear_dice], _DIE_REACH)
        self._known_spots |= grown(self._spots(), 2) & ~clear

    def track_at(self, die: Die) -> Track | None:
        near = (track for track in self.tracks if abs(track.place - self.place(die)) < 2 * _MOVED)
        return next((track for track in near if track.lost_at is None), None)

    def track_from(self, die: Die) -> Track | None:
        """The track that began where this die lies."""
        return next(
            (track for track in self.tracks if abs(track.origin - self.place(die)) < 2 * _MOVED), None
        )

    def _miniature(self, thumbnail: Picture) -> Miniature:
        return Miniature(thumbnail, self.side / self.rest.picture.shape[1])

    def place(self, die: Die) -> complex:
        return self.rest.offset(die) / self.side

    def _places(self) -> list[complex]:
        return [track.place for track in self.tracks if track.lost_at is None]

    def _spots(self, sharpness: float = 1) -> NDArray[np.uint8]:
        return (self.scene.spottiness > sharpness * self._spotty).astype(np.uint8)
