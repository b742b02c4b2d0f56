"""Tells a throw from everything else that players do to dice."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from vision.reading import Die, Mount, Picture, Reading, Trouble
from vision.tracker.cloth import Cloth
from vision.tracker.follower import Track
from vision.tracker.keepers import Keepers, Verdict
from vision.tracker.motion import Arrival, arrival, is_in_hand
from vision.tracker.outcomes import Faces, OneUnclear, Throw, ThrowAgain, Wanted, evidence
from vision.tracker.resting import RestingDice
from vision.tracker.sighting import Sighting, common_shift, moved_as_one
from vision.tracker.tumbling import have_tumbled
from vision.tracker.visibility import is_blank, shows_whole_window

_RECENT_THUMBNAILS = 24  # enough to reach back from a verdict to the landing
_RECENT_LULLS = 3
_KNOCK_SECONDS = 0.8  # a die that is knocked lies still again sooner than one that is picked up and thrown
_KNOCK_REACH = 2.5  # sides that it goes


@dataclass(frozen=True)
class Change:
    """How the dice of a rest relate to those of the last."""

    rest: Sighting
    time: float
    stayed: dict[Die, Track]
    arrived: tuple[Die, ...]
    """The other dice that are clear."""


class ThrowClassifier:
    """How the dice last lay, and what has been seen of them since."""

    def __init__(self, first: Sighting, mount: Mount) -> None:
        self._mount = mount
        self._familiar = first.pips
        self._refused = 0  # dice, in a throw that has not been put right
        self._some_aside = False
        self._keepers = Keepers(hands_hide_dice=mount is Mount.ABOVE)
        self._thumbnails: deque[Picture] = deque(maxlen=_RECENT_THUMBNAILS)
        self._lulls: deque[Callable[[], Picture]] = deque([lambda: first.picture], maxlen=_RECENT_LULLS)
        self.resting = RestingDice(first, mount)
        self._unsighted: Picture | None = first.thumbnail  # what showed while the table may have been hidden
        if not first.reading.dice:
            self.note_no_dice(first.view)

    def lose_sight(self, thumbnail: Picture) -> None:
        self._unsighted, self._refused = thumbnail, 0
        self._keepers.lose_count()

    def note_no_dice(self, view: Picture) -> None:
        """Dice that come to a window which was seen whole and empty have not lain there unseen."""
        if self._unsighted is not None and self._mount is Mount.BELOW and shows_whole_window(view, view):
            self._unsighted = None

    def note(self, thumbnail: Picture, now: float, *, calm: bool) -> None:
        self._thumbnails.append(thumbnail)
        self.resting.watch(thumbnail, now, calm=calm, outside=[*self._keepers.earlier, *self._keepers.gone])

    def note_lull(self, picture: Callable[[], Picture]) -> None:
        """Everything has just stopped moving. The picture is decoded only if it is ever needed."""
        self._lulls.append(picture)
        if self.resting.cloth:
            self.resting.cloth.note_lull(self._thumbnails[-1])

    def drop_refusal(self) -> None:
        self._refused = 0

    def without_bystanders(
        self, seen: Sighting, wanted: Wanted, read_without: Callable[[list[Die]], Sighting]
    ) -> Sighting:
        """Leaves out unclear dice that lay there before the others came, such as a keeper on the rim."""
        clear, unclear = seen.clear_dice, [die for die in seen.reading.dice if die.trouble]
        if not unclear:
            return seen
        new = [die for die in clear if not self.resting.track_at(die)] or seen.reading.dice
        lulls = (lull() for lull in reversed(self._lulls))
        before = next((lull for lull in lulls if not all(seen.shows_in(lull, die) for die in new)), None)
        bystanders = [die for die in unclear if before is not None and seen.shows_in(before, die)]
        if bystanders and bystanders != unclear:  # half a die can cast doubt on whole ones
            return read_without(bystanders)
        if not (bystanders and clear) or (wanted.counts and len(clear) not in wanted.counts):
            return seen
        return replace(seen, reading=Reading(self._faces(die.pips for die in clear), clear))

    def is_held(self, sighting: Sighting) -> bool:
        """Dice that wait in a hand, or are being gathered by one, have not landed."""
        last, cloth = self.resting.rest, self.resting.cloth
        if cloth is None:
            return False
        gathering = len(sighting.reading.dice) < len(last.clear_dice)
        return is_in_hand(last, sighting) or (gathering and cloth.has_hand(sighting.thumbnail))

    def compare(self, rest: Sighting, time: float) -> Change:
        """Tells the dice that have stayed from those that have arrived."""
        resting, stayed = self.resting, dict[Die, Track]()
        unmoved = [
            die
            for die in rest.clear_dice
            if rest.shows_in(resting.rest.picture, die) or self._was_shaded(die)
        ]
        only_uncovered = len(unmoved) == len(rest.clear_dice) > 0 and (
            arrival(self._thumbnails, rest, unmoved) is not Arrival.ALONE
        )
        # These may only have been hidden, or unlit. The edge of a cover can seem to carry a die off.
        for die in unmoved:
            if (track := resting.track_from(die)) and (
                only_uncovered or not (track.is_absent and track.heading)
            ):
                stayed[die] = track
        for die in rest.clear_dice:
            track = resting.track_at(die)
            # A track may have leapt from a die that lies still to its twin.
            if track and not track.was_lost and track.pips == die.pips and track not in stayed.values():
                stayed.setdefault(die, track)
        return Change(rest, time, stayed, tuple(die for die in rest.clear_dice if die not in stayed))

    def judge(self, change: Change, wanted: Wanted) -> Throw | ThrowAgain | None:
        """Takes in dice that have come to rest, and answers with the throw if they were thrown."""
        rest, reading = change.rest, change.rest.reading
        was_there = self._may_have_lain_unseen(rest)
        if not is_blank(rest.view):
            self._unsighted = None
        if not was_there:
            if reading.sure and self._was_thrown(change, wanted):
                return self._accept(change, wanted)
            if reading.trouble and self._was_thrown_badly(change, secret=wanted.secret):
                if _lacks_one_face(reading, wanted):
                    throw = self._accept(change, wanted)
                    return OneUnclear(reading.trouble, reading.reason, rest.ms, time=change.time, throw=throw)
                self._refuse(change)
                return ThrowAgain(reading.trouble, reading.reason, rest.ms, time=change.time)
        self._pass_over(change)
        return None

    def _may_have_lain_unseen(self, rest: Sighting) -> bool:
        """Whether the dice's places were never seen empty, nor the dice seen to land."""
        if self._unsighted is None or not rest.reading.dice:
            return False
        if self._mount is Mount.ABOVE and Cloth(self._unsighted).surrounds(rest):
            return False
        return arrival(self._thumbnails, rest, rest.reading.dice) is not Arrival.ALONE

    def _was_thrown(self, change: Change, wanted: Wanted) -> bool:
        """For dice that the reader is sure of. If they are `secret`, their faces have no say."""
        resting, rest, arrived = self.resting, change.rest, change.arrived
        secret = wanted.secret
        count = len(rest.clear_dice)
        # Fewer dice after a refusal are the keepers, while the others are picked up to be thrown again.
        if self._refused and (count == wanted.in_play or (arrived and count >= self._refused)):
            return True
        if not (arrived or resting.bare):
            return False
        if self._came_from_hand(rest, arrived):
            return True
        if secret and resting.cleared and arrived:
            return True
        then, now = resting.rest.clear_dice, rest.clear_dice
        if not resting.bare and moved_as_one(then, now) and (secret or common_shift(then, now) is not None):
            return False
        how = arrival(self._thumbnails, rest, arrived or rest.clear_dice)
        if secret:
            return not (how is Arrival.HANDLED and change.stayed and not resting.bare)
        if self._was_knocked(change):
            return False
        if self._shows_new_face(change) or how is Arrival.ALONE:
            return True
        return resting.cleared and not (how is Arrival.HANDLED and len(rest.clear_dice) == 1)

    def _was_thrown_badly(self, change: Change, *, secret: bool) -> bool:
        """For dice that it is not sure of. Keepers left behind, or a hand in the way, are no bad throw."""
        resting, rest = self.resting, change.rest
        unclear = [die for die in rest.reading.dice if die.trouble and not resting.track_at(die)]
        moved = [*change.arrived, *(die for die in unclear if not rest.shows_in(resting.rest.picture, die))]
        if self.is_held(rest) or self._was_knocked(change):
            return False
        if self._came_from_hand(rest, [*change.arrived, *unclear]):
            return True
        if not moved or (resting.cloth and moved_as_one(resting.rest.reading.dice, rest.reading.dice)):
            return False
        if change.arrived and resting.cleared and (secret or unclear):
            return True
        if not secret and self._shows_new_face(change):
            return True
        how = arrival(self._thumbnails, rest, moved)
        return how is Arrival.ALONE or (how is Arrival.UNSEEN and bool(change.arrived) and resting.cleared)

    def _accept(self, change: Change, wanted: Wanted) -> Throw:
        rest, keepers = change.rest, self._keepers
        self._note_departures(change)
        left = self._faces(track.pips for track in keepers.gone if track.is_absent)
        out_of_view = wanted.in_play - len(rest.reading.dice)
        verdict = keepers.thrown(max(out_of_view, 0))
        if out_of_view < 0:
            verdict = Verdict()
        # Keepers that were set aside out of view may be put back, which is no throw.
        self._some_aside = len(rest.reading.dice) < (wanted.in_play or len(self.resting.tracks))
        self._refused = 0
        if not rest.reading.sure:  # the unclear die is not followed
            keepers.lose_count()
        self._rest_on(rest, _may_show(rest) + (self._familiar if self._some_aside else Counter()))
        thrown = [self.resting.place(die) for die in change.arrived]
        return Throw(
            self._faces(die.pips for die in rest.clear_dice),
            evidence(rest.picture, rest.reading, self._mount),
            rest.ms,
            time=change.time,
            stayed=self._faces(die.pips for die in change.stayed),
            left=left,
            aside=tuple(sorted(map(self._faces, verdict.aside))),
            missing=verdict.missing,
            tumbled=bool(thrown) and have_tumbled(self.resting.scene, thrown, self._thumbnails),
        )

    def _refuse(self, change: Change) -> None:
        """From now on, the first sure reading is the throw put right."""
        self._refused = len(change.rest.reading.dice)
        self._keepers.lose_count()
        self._rest_on(change.rest, self._familiar | _may_show(change.rest))

    def _pass_over(self, change: Change) -> None:
        """The dice lie still, and were not thrown."""
        rest = change.rest
        if not rest.clear_dice or self.is_held(rest):
            return
        self._note_departures(change)
        for die in change.arrived:
            self._keepers.come_back(die.pips)
        self._rest_on(rest, self._familiar | rest.pips)

    def _note_departures(self, change: Change) -> None:
        read = [self.resting.track_at(die) for die in change.rest.clear_dice]
        for track in self.resting.tracks:
            if track not in change.stayed.values():
                lies_on_rim = not track.was_lost and track not in read
                track.is_absent = track.is_absent or lies_on_rim or not change.arrived
                self._keepers.gone.append(track)

    def _was_shaded(self, die: Die) -> bool:
        """From above: whether it lies where such a die lay, under a hand that has changed its look."""
        track = self.resting.track_from(die)
        return bool(self._mount is Mount.ABOVE and track and track.pips == die.pips and not track.is_absent)

    def _came_from_hand(self, rest: Sighting, dice: Sequence[Die]) -> bool:
        """From above: whether dice were added to the others, when no keepers lay out of view."""
        cloth = self.resting.cloth
        return bool(cloth and not self._some_aside and cloth.only_gained(rest, dice))

    def _shows_new_face(self, change: Change) -> bool:
        new = change.rest.pips - self._familiar
        return any(die.pips in new for die in change.arrived)

    def _was_knocked(self, change: Change) -> bool:
        """Whether the dice that seem new never left the plate, but were hit while others were moved."""
        hit = [
            track
            for track in self.resting.tracks
            if track not in change.stayed.values() and not track.is_absent
        ]
        if self._mount is Mount.ABOVE:  # fingers hide much, so they must be known by their faces and places
            twins = [(track, die) for track in hit for die in change.arrived if track.pips == die.pips]
            is_near = any(abs(track.origin - self.resting.place(die)) < _KNOCK_REACH for track, die in twins)
            return bool(change.stayed) and is_near and change.rest.pips == self.resting.rest.pips
        hit = [track for track in hit if change.time - track.path[-1].time < _KNOCK_SECONDS]
        return bool(change.stayed) and len(change.arrived) <= len(hit)

    def _faces(self, pips: Iterable[int]) -> Faces:
        return tuple(sorted(map(self._mount.top_face, pips)))

    def _rest_on(self, rest: Sighting, familiar: Counter[int]) -> None:
        self._familiar = familiar
        self.resting = RestingDice(rest, self._mount, self.resting)
        if cloth := self.resting.cloth:
            if rest.reading.sure:
                cloth.learn(rest)
            cloth.note_lull(rest.thumbnail, afresh=True)


def _may_show(rest: Sighting) -> Counter[int]:
    """The pips of its dice. An unclear one may turn out to have any."""
    return rest.pips + Counter([*range(1, 7)] * (len(rest.reading.dice) - len(rest.clear_dice)))


def _lacks_one_face(reading: Reading, wanted: Wanted) -> bool:
    """Whether a player could put this reading right by naming one die, which seems to lie flat."""
    unclear, count = [die for die in reading.dice if die.trouble], len(reading.dice)
    if wanted.secret or len(unclear) != 1 or unclear[0].trouble is Trouble.NOT_FLAT:
        return False
    # What shows no face at all may be a heap of dice, unless it is the last one.
    return count in (wanted.counts or [count]) if unclear[0].pips else count == wanted.in_play
