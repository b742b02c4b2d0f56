"""Reads a frame from below with what the table knows: what lay on the window before these dice came."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from vision.frames import Frame
from vision.reading import Die, Mount, Picture, Reading, Trouble
from vision.tracker.arrival import Arrival, arrival
from vision.tracker.motion import patches
from vision.tracker.resting import RestingDice
from vision.tracker.sighting import Sighting
from vision.tracker.viewer import Viewer


def read_from_below(
    viewer: Viewer,
    frame: Frame,
    counts: frozenset[int],
    resting: RestingDice,
    side: float | None,
    *,
    lulls: Sequence[Callable[[], Picture]],
    thumbnails: Sequence[Picture],
    calm: bool,
) -> Sighting:
    """Leaves out unclear dice that were not thrown, and adds thrown ones in which the reader finds no face.

    `lulls` are the last pictures in which nothing moved, and `thumbnails` lead up to this frame.
    """
    seen = viewer.read(frame, counts, side)
    if calm:
        resting.overlook_unclear(seen)
    clear, unclear = seen.clear_dice, [die for die in seen.reading.dice if die.trouble]
    new = [die for die in clear if not resting.track_at(die)]
    if unclear:
        # Half a keeper on the rim can cast doubt on whole dice, even if the reader takes it for clutter.
        bystanders = _lay_before([*unclear, *_faceless(seen, resting)], new or seen.reading.dice, seen, lulls)
        if new:  # the cup behind a keeper can change its look too much
            bystanders += [die for die in unclear if die not in bystanders and resting.was_pushed_to_rim(die)]
        if all(die in bystanders for die in unclear):
            if clear and (not counts or len(clear) in counts):
                faces = sorted(Mount.BELOW.top_face(die.pips) for die in clear)
                return replace(seen, reading=Reading(tuple(faces), clear))
        elif bystanders:
            return viewer.read(frame, counts, side, without=bystanders)
    elif not new:
        before = resting.rest
        faceless = [
            die
            for die in _faceless(seen, resting)
            if resting.is_clear_of_rim(die)
            and (before.has_faceless or not seen.shows_in(before.picture, die))
        ]
        # Beside keepers, a fingertip has the same outline.
        if faceless and (not clear or arrival(thumbnails, seen, faceless) is Arrival.ALONE):
            reading = Reading((), (*clear, *faceless), Trouble.UNCLEAR, "the pips of a die are not clear")
            return replace(seen, reading=reading)
    resting.cleared = resting.cleared or (calm and not seen.reading.dice)
    return seen


def _lay_before(
    dice: Sequence[Die], new: Sequence[Die], seen: Sighting, lulls: Sequence[Callable[[], Picture]]
) -> list[Die]:
    """Those of the `dice` that lay there already in the last lull without the `new` ones."""
    pictures = (lull() for lull in reversed(lulls))
    before = next((each for each in pictures if not all(seen.shows_in(each, die) for die in new)), None)
    return [die for die in dice if before is not None and seen.shows_in(before, die)]


def _faceless(seen: Sighting, resting: RestingDice) -> list[Die]:
    """What has the outline of a die, or of a heap of them, and was not read as one."""
    found = seen.around_dice(0.5)
    found[[0, -1]] = found[:, [0, -1]] = 255  # what runs out of the picture is no die
    return [
        seen.faceless_die(shape)
        for shape in patches(resting.shapes(seen.thumbnail))
        if not (shape & found).any()
    ]
