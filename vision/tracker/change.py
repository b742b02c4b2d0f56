"""How the dice of one rest relate to those of the last, and what was seen of them in between."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from vision.reading import Die, Picture
from vision.tracker.arrival import Arrival, arrival, have_tumbled
from vision.tracker.cloth import lies_within
from vision.tracker.follower import Track
from vision.tracker.motion import Mask
from vision.tracker.resting import RestingDice
from vision.tracker.sighting import Sighting

_CUP_FRAMES = 8  # for which a cup hides its dice, at least; a hand passes over sooner
_KNOCK_SECONDS = 0.8  # a die that is knocked lies still again sooner than one that is picked up and thrown
_KNOCK_REACH = 2.5  # sides that it goes


@dataclass(frozen=True)
class Change:
    """From the dice `before` to this `rest`. The `thumbnails` lead up to it."""

    before: RestingDice
    rest: Sighting
    time: float
    stayed: dict[Die, Track]
    thumbnails: tuple[Picture, ...]

    @cached_property
    def arrived(self) -> tuple[Die, ...]:
        """The clear dice that have not stayed."""
        return tuple(die for die in self.rest.clear_dice if die not in self.stayed)

    @cached_property
    def gone(self) -> tuple[Track, ...]:
        """The earlier dice that have not stayed."""
        return tuple(track for track in self.before.tracks if track not in self.stayed.values())

    @cached_property
    def arrival(self) -> Arrival:
        return arrival(self.thumbnails, self.rest, self.arrived or self.rest.clear_dice)

    @cached_property
    def tumbled(self) -> bool:
        return bool(self.arrived) and have_tumbled(self.thumbnails, self.rest, self.arrived)

    @property
    def showed_free(self) -> bool:
        """From above: whether a die was seen on its way, clear of any hand, if only in one frame."""
        return bool(self._free_things)

    @property
    def rolled_free(self) -> bool:
        """From above: whether such a die was seen to move."""
        return any(not lies_within(earlier, later) for later, earlier in pairwise(self._free_things))

    @cached_property
    def _free_things(self) -> list[Mask]:
        cloth = self.before.cloth
        return cloth.things_on_the_way(self.rest, self.before.rest, self.thumbnails) if cloth else []

    @cached_property
    def was_under_cup(self) -> bool:
        """From above: whether the dice that arrived came out from under a cup, or a flat hand."""
        cloth = self.before.cloth
        return (
            cloth is not None and cloth.frames_hidden(self.rest, self.arrived, self.thumbnails) >= _CUP_FRAMES
        )

    @property
    def was_put_down(self) -> bool:
        """Whether a hand seems to have set the dice down. Several by themselves may come on a coaster."""
        is_single, is_handled = len(self.arrived) == 1, self.arrival is Arrival.HANDLED
        if cloth := self.before.cloth:
            by_hand = is_handled or (self.arrival is Arrival.UNSEEN and cloth.has_hand(self.rest.thumbnail))
            is_one_die = is_single and len(self.gone) <= 1
            return is_one_die and by_hand and not (self.rolled_free or self.was_under_cup)
        if is_single and self.stayed:  # from below, a hand may be too dark to see
            return self.arrival is not Arrival.ALONE and not self.tumbled
        return bool(is_single or self.stayed) and is_handled and not self.tumbled

    @property
    def was_knocked(self) -> bool:
        """Whether the dice that seem new never left the plate, but were hit while others were moved."""
        hit = [track for track in self.gone if not track.is_absent]
        if not self.stayed:
            return False
        if self.before.cloth is None:
            return len(self.arrived) <= sum(self.time - track.path[-1].time < _KNOCK_SECONDS for track in hit)
        # From above fingers hide much, so the dice must be known by their faces and places.
        twins = [(track, die) for track in hit for die in self.arrived if track.pips == die.pips]
        is_near = any(abs(track.origin - self.before.place(die)) < _KNOCK_REACH for track, die in twins)
        return is_near and self.rest.pips == self.before.rest.pips and not self.was_under_cup

    @property
    def may_have_tipped_over(self) -> bool:
        """Whether a new face may come from a finger, on a die that was never seen to leave."""
        if self.before.cloth is None:
            track, *others = (self.before.track_from(die) for die in self.arrived)
            if track is None or others:
                return False
            return not track.is_absent or not (self.before.cleared or self.arrival is Arrival.ALONE)
        then, now = self.before.rest.pips, self.rest.pips
        none_left = now.total() == then.total() and not any(track.is_absent for track in self.gone)
        most_are_the_same = 2 * (now - then).total() < now.total()
        return none_left and most_are_the_same and not self.was_under_cup


def compare(before: RestingDice, rest: Sighting, time: float, thumbnails: Sequence[Picture]) -> Change:
    """Tells the dice that have stayed from those that have arrived."""
    stayed: dict[Die, Track] = {}
    unmoved = [
        die for die in rest.clear_dice if rest.shows_in(before.rest.picture, die) or _was_shaded(die, before)
    ]
    only_uncovered = len(unmoved) == len(rest.clear_dice) > 0 and (
        arrival(thumbnails, rest, unmoved) is not Arrival.ALONE
    )
    # These may only have been hidden, or unlit. The edge of a cover can seem to carry a die off.
    for die in unmoved:
        if (track := before.track_from(die)) and (only_uncovered or not (track.is_absent and track.heading)):
            stayed[die] = track
    for die in rest.clear_dice:
        track = before.track_at(die)
        # A track may have leapt from a die that lies still to its twin.
        if track and not track.was_lost and track.pips == die.pips and track not in stayed.values():
            stayed.setdefault(die, track)
    return Change(before, rest, time, stayed, tuple(thumbnails))


def _was_shaded(die: Die, before: RestingDice) -> bool:
    """From above: whether it lies where such a die lay, under a hand that has changed its look."""
    track = before.track_from(die)
    return bool(before.cloth and track and track.pips == die.pips and not track.is_absent)
