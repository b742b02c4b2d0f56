"""Follows dice that have been read from thumbnail to thumbnail, at a small part of the reader's cost."""

import math
from dataclasses import dataclass, field

import cv2
import numpy as np

from vision.reader.pips import Floats
from vision.tracker.likeness import CLOSEST, Match, Miniature, Pattern

_PLAIN, _FAINT = 0.75, 0.45  # likeness of a die in plain view, and of one that is blurred by speed
_SAME_LEVELS = 8  # by which no pixel of a face that lies untouched changes
_JITTER = 0.15  # sides by which a die that lies still seems to move
_FASTEST = 1.3  # sides that a die may be from where it was heading
_BLUR_SECONDS = 0.11  # for which a faint match is believed; after that it is more likely a fingertip
_LYING_SECONDS = 0.25  # in one place, after which a die's next move is a new one
_GAP_SECONDS = 0.11  # between frames, in which a die can leave unseen
_TOUCHING = 1.6  # sides between the middles of dice that meet corner first, a frame apart
_STRIDE = 0.7  # sides: the least travel that shows a heading, since lifting alone seems to move a die
_SLIDING = 1.4  # sides a frame: a die that is snatched up soon goes faster, and its blur hides its size


@dataclass(frozen=True)
class Fix:
    time: float
    match: Match


@dataclass(eq=False)
class Track:
    """One die since it was read."""

    pips: int = field(repr=False)
    pattern: Pattern
    origin: complex
    path: list[Fix]
    """From where it last lay."""
    shades: Floats = field(repr=False)
    lost_at: float | None = None
    """Since when it is out of view."""
    was_lost: bool = False
    left_unseen: bool = False
    """It went between two frames that were far apart."""
    shoved_by: "Track | None" = None
    pushed_one_off: bool = False
    is_absent: bool = False
    """The plate has been seen without it, so it is not merely blurred or hidden."""
    revisited: bool = False
    """A hand that moved no other die has since been where it left the picture."""

    @property
    def place(self) -> complex:
        return self.path[-1].match.place

    @property
    def travel(self) -> complex:
        return self.place - self.path[0].match.place

    @property
    def velocity(self) -> complex:
        before, last = self.path[max(len(self.path) - 2, 0)], self.path[-1]
        return (last.match.place - before.match.place) / ((last.time - before.time) or math.inf)

    @property
    def heading(self) -> complex | None:
        """The direction of the last stretch of its way, of length one."""
        steps = (self.place - fix.match.place for fix in reversed(self.path))
        step = next((step for step in steps if abs(step) > 2 * _STRIDE), self.travel)
        return step / abs(step) if abs(step) > _STRIDE else None

    @property
    def slid(self) -> bool:
        """Whether it went along the plate, however fast."""
        way = [fix.match for fix in self.path]
        sizes = [
            match.size
            for before, match, after in zip(way, way[1:], [*way[2:], way[-1]], strict=False)
            if match.likeness > _PLAIN
            and abs(match.place - way[0].place) > _STRIDE
            and max(abs(match.place - before.place), abs(after.place - match.place)) < _SLIDING
        ]
        return self.pushed_one_off or 1 in sizes or sizes.count(0.9) > 1

    def lose(self, now: float) -> None:
        if self.lost_at is None:
            self.lost_at, self.was_lost = now, True
            self.left_unseen = now - self.path[-1].time > _GAP_SECONDS


def start_track(pips: int, place: complex, scene: Miniature, now: float) -> Track:
    return Track(pips, Pattern(scene, place), place, [Fix(now, Match(place))], scene.patch(place))


def follow(tracks: list[Track], scene: Miniature, now: float) -> None:
    """Moves each track on to this frame. The plainest matches go first, and keep the others away."""
    found: dict[Track, Match] = {}
    astray = []
    for track in sorted(tracks, key=lambda track: track.lost_at is not None):
        match = _where_it_was(track, scene)
        if match and all(abs(match.place - other.place) > CLOSEST for other in found.values()):
            found[track] = match
        elif now - _last_plain(track) <= _BLUR_SECONDS or track.lost_at is None:
            astray.append(track)
    taken = [match.place for match in found.values()]
    leads = {track: _further_on(track, scene, now, taken) for track in astray}
    for track in sorted(astray, key=lambda track: -(lead.likeness if (lead := leads[track]) else 0)):
        match = leads[track]
        if match and any(abs(match.place - place) <= CLOSEST for place in taken):
            match = _further_on(track, scene, now, taken)
        if match:
            found[track] = match
            taken.append(match.place)

    lying = [track for track in tracks if track.lost_at is None and abs(track.travel) <= _JITTER]
    pushing = [track for track in tracks if track not in lying and now - track.path[-1].time < _BLUR_SECONDS]
    for track in tracks:
        if track in found:
            _advance(track, Fix(now, found[track]), scene)
        else:
            track.lose(now)
    for track in lying:
        track.shoved_by = None
    for pusher in pushing:  # which grows, as one die hits the next
        for track in [track for track in lying if _was_hit(track, pusher)]:
            track.shoved_by = pusher
            lying.remove(track)
            pushing.append(track)


def _where_it_was(track: Track, scene: Miniature) -> Match | None:
    """Finds the die where it last lay. One that is lost may only have been hidden, or unlit."""
    last = track.path[-1 if track.lost_at is None else 0].match
    if (
        last.likeness > _PLAIN
        and cv2.norm(scene.patch(last.place), track.shades, cv2.NORM_INF) < _SAME_LEVELS
    ):
        return last
    if track.is_absent or (track.lost_at is not None and np.ptp(scene.patch(last.place)) < 2 * _SAME_LEVELS):
        return None
    match = track.pattern.find(scene, last.place, _JITTER, ())
    return match if match and match.likeness > (_PLAIN + 1) / 2 else None


def _further_on(track: Track, scene: Miniature, now: float, taken: list[complex]) -> Match | None:
    ahead = track.velocity * min(now - track.path[-1].time, _BLUR_SECONDS)
    match = track.pattern.find(scene, track.place + ahead, _FASTEST, taken)
    if match is None or match.likeness > _PLAIN:
        return match
    turns_aside = abs(ahead) > 2 * _JITTER and ((match.place - track.place) / ahead).real < 0.5
    is_fresh = now - _last_plain(track) <= _BLUR_SECONDS
    return match if match.likeness > _FAINT and is_fresh and not turns_aside else None


def _last_plain(track: Track) -> float:
    return next((fix.time for fix in reversed(track.path) if fix.match.likeness > _PLAIN), -math.inf)


def _was_hit(track: Track, pusher: Track) -> bool:
    start = track.path[0].match.place
    before = pusher.path[max(len(pusher.path) - 2, 0)].match.place
    is_near = min(abs(start - before), abs(start - pusher.place)) < _TOUCHING
    is_ahead = (pusher.velocity * (start - before).conjugate()).real > 0
    return is_near and is_ahead and (track.lost_at is not None or abs(track.travel) > _JITTER)


def _advance(track: Track, fix: Fix, scene: Miniature) -> None:
    place = fix.match.place
    if track.lost_at is not None and abs(place - track.path[0].match.place) <= 2 * _JITTER:
        track.path = track.path[:1]
    track.lost_at, track.is_absent = None, False
    if fix.match is not track.path[-1].match:
        track.shades = scene.patch(place)
    start = track.path[0].match
    if abs(place - start.place) <= _JITTER:
        track.path = [Fix(fix.time, start), *([] if place == start.place else [fix])]
        return
    elsewhere = (each.time for each in reversed(track.path) if abs(each.match.place - place) > _JITTER)
    track.path.append(fix)
    if len(track.path) > 3 and fix.time - next(elsewhere, fix.time) > _LYING_SECONDS:
        track.path, track.shoved_by = [fix], None
