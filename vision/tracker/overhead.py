"""Reads a frame from above with what the table knows: its cloth, and the dice that lay on it."""

import math
from collections import Counter
from dataclasses import replace

import cv2
import numpy as np

from vision.frames import Frame
from vision.reading import Die, Reading, Trouble
from vision.tracker.cloth import Cloth
from vision.tracker.motion import Mask, grown, opened, patches, share
from vision.tracker.resting import RestingDice
from vision.tracker.sighting import Sighting
from vision.tracker.viewer import Viewer

_MARGIN = 1.0  # sides of table that the reader needs round a die
_SAME_COLOUR = 0.15  # of its brightness, by which the tops of dice that touch may differ
_PIP_WIDTH, _FACE_WIDTH = 0.25, 0.7  # sides
_OFF_CLOTH = 0.1  # of a face differs from the cloth, even if the die has its colour


def read_from_above(
    viewer: Viewer,
    frame: Frame,
    counts: frozenset[int],
    cloth: Cloth,
    resting: RestingDice,
    side: float | None,
) -> Sighting:
    """Reads only where something lies. A thing in which the reader finds no die is an unclear die."""
    thumbnail, most = viewer.thumbnail(frame), max(counts, default=None)
    cloth.fit(thumbnail)
    covered = cloth.covered(thumbnail)
    solid = grown(cv2.erode(covered, np.ones((2, 2), np.uint8)), 1)
    solid |= resting.rest.around_dice(0.5, resting.lying)
    within = cv2.boundingRect(grown(solid, round(_MARGIN * cloth.side)))
    # Told of fewer dice, the reader would pass over an unclear one as clutter.
    seen = viewer.read(frame, [most] if most else [], side, within=within)
    dice = [
        die
        for die in seen.reading.dice
        if resting.track_at(die)
        or resting.track_from(die)
        or share(covered, of=seen.around_dice(0.5, [die])) > _OFF_CLOTH
    ]
    dice = _recalled(seen, dice, resting)
    clear = [die for die in dice if not die.trouble]
    if len(clear) == most:
        dice = clear
    elif most or not dice:
        dice += [
            seen.faceless_die(shape)
            for thing in cloth.things(thumbnail)
            for shape in _unread(thing, dice, seen)
        ]
    # Beside dice that have just come, an unclear one that lay there before is a keeper, or no die at all.
    new = [die for die in dice if not seen.shows_in(resting.rest.picture, die)]
    fresh = [die for die in dice if die in new or not die.trouble]
    if new and (not counts or len(fresh) in counts):
        dice = fresh
    return replace(seen, reading=_reading(tuple(dice), counts, seen.reading))


def _recalled(seen: Sighting, dice: list[Die], resting: RestingDice) -> list[Die]:
    """A die that was read once stays read, though it is in shadow now, or was moved to a far corner."""
    before = resting.rest
    for old, track in zip(before.clear_dice, resting.tracks, strict=True):
        there = [die for die in dice if math.dist(die.centre, old.centre) < old.side / 2]
        if not track.is_absent and all(die.trouble for die in there) and before.shows_in(seen.picture, old):
            dice = [old, *(die for die in dice if die not in there)]
    none_left = not any(track.is_absent for track in resting.tracks)
    are_the_same = none_left and Counter(die.pips for die in dice) == before.pips
    followed = [die for die in dice if (at := resting.track_at(die)) and at.pips == die.pips]
    return [
        replace(die, trouble=None, check=None) if are_the_same or die in followed else die for die in dice
    ]


def _unread(thing: Mask, dice: list[Die], seen: Sighting) -> list[Mask]:
    """The parts of a thing that may be dice besides these. Their sides and shadows have another colour."""
    inside = [die for die in dice if (thing & seen.around_dice(0.9, [die])).any()]
    if not inside:
        return [thing]
    body = np.median(seen.thumbnail[seen.around_dice(0.4, inside) > 0], axis=0)
    alike = cv2.inRange(seen.thumbnail, body - _SAME_COLOUR * body.max(), body + _SAME_COLOUR * body.max())
    side = inside[0].side * seen.thumbnail_scale
    face = cv2.morphologyEx(alike, cv2.MORPH_CLOSE, np.ones((round(_PIP_WIDTH * side) | 1,) * 2, np.uint8))
    return patches(opened(cv2.bitwise_and(face, thing & ~seen.around_dice(0.6, inside)), _FACE_WIDTH * side))


def _reading(dice: tuple[Die, ...], counts: frozenset[int], first: Reading) -> Reading:
    """The verdict on these dice, in the words of the `first` reading where they still hold."""
    troubles = [die.trouble for die in dice if die.trouble]
    if first.trouble in troubles:
        return Reading((), dice, first.trouble, first.reason)
    if troubles:
        return Reading((), dice, Trouble.UNCLEAR, "the pips of a die are not clear")
    if not dice:
        return Reading(trouble=Trouble.NO_DICE, reason="saw no dice")
    if counts and len(dice) not in counts:
        saw = "1 die" if len(dice) == 1 else f"{len(dice)} dice"
        wanted = " or ".join(map(str, sorted(counts)))
        return Reading((), dice, Trouble.WRONG_COUNT, f"saw {saw}, expected {wanted}")
    return Reading(tuple(sorted(die.pips for die in dice)), dice)
