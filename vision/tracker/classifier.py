"""Tells a throw from everything else that players do to dice."""

from collections import Counter, deque
from collections.abc import Iterable, Sequence
from enum import Enum, auto

from vision.reading import Die, Mount, Picture, Reading, Trouble
from vision.tracker.arrival import Arrival, arrival
from vision.tracker.change import Change
from vision.tracker.cloth import Cloth
from vision.tracker.keepers import Keepers, Kept
from vision.tracker.motion import is_in_hand
from vision.tracker.outcomes import Faces, MaybeThrown, OneUnclear, Throw, ThrowAgain, Wanted, evidence
from vision.tracker.resting import RestingDice
from vision.tracker.sighting import Sighting, common_shift, moved_as_one
from vision.tracker.visibility import is_blank, shows_whole_window

_RECENT_THUMBNAILS = 24  # enough to reach back from a verdict to the landing
_CALM_THUMBNAILS = 5  # of those, however long the verdict takes


class Verdict(Enum):
    NO_THROW = auto()
    THROW = auto()
    MAYBE_THROWN = auto()
    BAD_THROW = auto()


class ThrowClassifier:
    """Judges each rest, by how the dice last lay and what has been seen of them since."""

    def __init__(self, first: Sighting, mount: Mount) -> None:
        self._mount = mount
        self._familiar = first.pips
        self._refused = 0  # dice, in a throw that has not been put right
        self._some_aside = False
        self._keepers = Keepers(hands_hide_dice=mount is Mount.ABOVE)
        self.thumbnails: deque[Picture] = deque(maxlen=_RECENT_THUMBNAILS)
        self._calm_frames = 0
        self.resting = RestingDice(first, mount)
        self._unsighted: Picture | None = first.thumbnail  # what showed while the table may have been hidden
        if not first.reading.dice:
            self.note_no_dice(first.view)

    def lose_sight(self, thumbnail: Picture) -> None:
        self._unsighted, self._refused = thumbnail, 0
        self._keepers.lose_count()

    def note_no_dice(self, view: Picture) -> None:
        """Takes in an empty view. If it shows the whole window, no dice can be lying there unseen."""
        if self._unsighted is not None and self._mount is Mount.BELOW and shows_whole_window(view, view):
            self._unsighted = None

    def note(self, thumbnail: Picture, now: float, *, calm: bool) -> None:
        """Takes in a frame."""
        self._calm_frames = self._calm_frames + 1 if calm else 0
        if self._calm_frames > _CALM_THUMBNAILS:
            self.thumbnails.pop()
        self.thumbnails.append(thumbnail)
        self.resting.watch(thumbnail, now, calm=calm, outside=[*self._keepers.earlier, *self._keepers.gone])

    def drop_refusal(self) -> None:
        self._refused = 0

    def is_held(self, sighting: Sighting) -> bool:
        """From above: whether the dice wait in a hand, or are being gathered by one."""
        last, cloth = self.resting.rest, self.resting.cloth
        if cloth is None:
            return False
        gathering = len(sighting.reading.dice) < len(last.clear_dice)
        return is_in_hand(last, sighting) or (gathering and cloth.has_hand(sighting.thumbnail))

    def judge(self, change: Change, wanted: Wanted) -> Verdict:
        """Whether these resting dice were thrown. It changes nothing."""
        if self._may_have_lain_unseen(change.rest):
            return Verdict.NO_THROW
        if not change.rest.reading.sure:
            is_bad = self._was_thrown_badly(change, secret=wanted.secret)
            return Verdict.BAD_THROW if is_bad else Verdict.NO_THROW
        count = len(change.rest.clear_dice)
        # Fewer dice after a refusal are the keepers, while the others are picked up to be thrown again.
        if self._refused and (count == wanted.in_play or (change.arrived and count >= self._refused)):
            return Verdict.THROW
        if not (change.arrived or self.resting.bare):
            return Verdict.NO_THROW
        if wanted.secret:
            return Verdict.THROW if self._was_thrown_secretly(change) else Verdict.NO_THROW
        return self._judge_open_dice(change)

    def conclude(
        self, change: Change, verdict: Verdict, wanted: Wanted
    ) -> Throw | ThrowAgain | MaybeThrown | None:
        """Makes these the dice that lie there, and answers with what the verdict on them has to report."""
        rest, reading = change.rest, change.rest.reading
        if not is_blank(rest.view):
            self._unsighted = None
        if verdict is Verdict.THROW:
            return self._accept(change, wanted)
        if verdict is Verdict.BAD_THROW and reading.trouble:
            if _lacks_one_face(reading, wanted):
                throw = self._accept(change, wanted)
                return OneUnclear(reading.trouble, reading.reason, rest.ms, time=change.time, throw=throw)
            self._refuse(change)
            return ThrowAgain(reading.trouble, reading.reason, rest.ms, time=change.time)
        self._pass_over(change)
        if verdict is Verdict.MAYBE_THROWN:
            self._keepers.lose_count()
            return MaybeThrown(reading.faces, evidence(rest.picture, reading, self._mount), change.time)
        return None

    def _may_have_lain_unseen(self, rest: Sighting) -> bool:
        """Whether the dice's places were never seen empty, nor the dice seen to land."""
        if self._unsighted is None or not rest.reading.dice:
            return False
        if self._mount is Mount.ABOVE and Cloth(self._unsighted).surrounds(rest):
            return False
        return arrival(self.thumbnails, rest, rest.reading.dice) is not Arrival.ALONE

    def _was_thrown_secretly(self, change: Change) -> bool:
        """Whether hidden dice that the reader is sure of were thrown. Their faces have no say."""
        resting, rest = self.resting, change.rest
        if self._came_from_hand(rest, change.arrived) or (resting.cleared and change.arrived) or resting.bare:
            return True
        if moved_as_one(resting.rest.clear_dice, rest.clear_dice):
            return False
        return not (change.stayed and change.arrival is Arrival.HANDLED)

    def _judge_open_dice(self, change: Change) -> Verdict:
        """The verdict on open dice that the reader is sure of, and that did not all stay where they were."""
        resting, then, now = self.resting, self.resting.rest.clear_dice, change.rest.clear_dice
        if self._came_from_hand(change.rest, change.arrived):
            return Verdict.MAYBE_THROWN if change.was_put_down else Verdict.THROW
        was_slid = not resting.bare and len(now) > 1 and common_shift(then, now) is not None
        if was_slid:
            return Verdict.NO_THROW
        if change.was_knocked:
            return Verdict.MAYBE_THROWN if change.rolled_free else Verdict.NO_THROW
        if self._shows_new_face(change):
            is_doubtful = change.was_put_down or change.may_have_tipped_over
            return Verdict.MAYBE_THROWN if is_doubtful else Verdict.THROW
        is_handled = change.arrival is Arrival.HANDLED
        if change.arrival is Arrival.ALONE or (resting.cleared and not (is_handled and len(now) == 1)):
            return Verdict.THROW
        if len(now) < len(then) and not resting.cleared:  # the others are being gathered
            return Verdict.NO_THROW
        came = [
            die for die in now if die in change.stayed or not change.rest.shows_in(resting.rest.picture, die)
        ]
        may_be_keepers = self._some_aside and not self._keepers.gone
        were_away = (len(came) > len(resting.rest.reading.dice) and not may_be_keepers) or any(
            track.is_absent for track in change.gone
        )
        if resting.cloth is None:
            was_put_back = is_handled and bool(change.stayed or not change.tumbled)
            return Verdict.MAYBE_THROWN if were_away and not was_put_back else Verdict.NO_THROW
        if len(now) > 1 and not change.stayed:
            return Verdict.THROW if change.showed_free and change.tumbled else Verdict.MAYBE_THROWN
        is_doubtful = change.was_under_cup or change.rolled_free or (were_away and not change.was_put_down)
        return Verdict.MAYBE_THROWN if is_doubtful else Verdict.NO_THROW

    def _was_thrown_badly(self, change: Change, *, secret: bool) -> bool:
        """Whether unclear dice were thrown. Keepers left behind, or a hand in the way, are no bad throw."""
        resting, rest = self.resting, change.rest
        unclear = [die for die in rest.reading.dice if die.trouble and not resting.track_at(die)]
        moved = [*change.arrived, *(die for die in unclear if not rest.shows_in(resting.rest.picture, die))]
        if self.is_held(rest) or change.was_knocked:
            return False
        # While the missing dice may only be hidden, something faceless beside the others is part of a hand.
        may_be_hidden = change.stayed and change.gone and not any(track.is_absent for track in change.gone)
        if resting.cloth and may_be_hidden and not any(die.pips for die in moved):
            return False
        if self._came_from_hand(rest, [*change.arrived, *unclear]):
            return True
        if not moved or (resting.cloth and moved_as_one(resting.rest.reading.dice, rest.reading.dice)):
            return False
        if change.arrived and resting.cleared and (secret or unclear):
            return True
        # Hidden dice may come on a coaster. The edge of something on the lens has an outline too.
        is_new_shape = secret and resting.cleared and rest.has_faceless and not resting.cloth
        if is_new_shape and shows_whole_window(rest.view, resting.rest.view):
            return True
        if not secret and self._shows_new_face(change):
            return True
        how = arrival(change.thumbnails, rest, moved)
        if how is Arrival.ALONE or (not change.stayed and change.rolled_free):
            return True
        return how is Arrival.UNSEEN and bool(change.arrived) and resting.cleared

    def _accept(self, change: Change, wanted: Wanted) -> Throw:
        rest, keepers = change.rest, self._keepers
        self._note_departures(change)
        left = self._faces(track.pips for track in keepers.gone if track.is_absent)
        out_of_view = wanted.in_play - len(rest.reading.dice)
        kept = keepers.thrown(max(out_of_view, 0))
        if out_of_view < 0:
            kept = Kept()
        # Keepers that were set aside out of view may be put back, which is no throw.
        self._some_aside = len(rest.reading.dice) < (wanted.in_play or len(self.resting.tracks))
        self._refused = 0
        if not rest.reading.sure:  # the unclear die is not followed
            keepers.lose_count()
        self._rest_on(rest, _may_show(rest) + (self._familiar if self._some_aside else Counter()))
        return Throw(
            self._faces(die.pips for die in rest.clear_dice),
            evidence(rest.picture, rest.reading, self._mount),
            rest.ms,
            time=change.time,
            stayed=self._faces(die.pips for die in change.stayed),
            left=left,
            aside=tuple(sorted(map(self._faces, kept.aside))),
            missing=kept.missing,
            tumbled=change.tumbled,
        )

    def _refuse(self, change: Change) -> None:
        """Notes a bad throw. From now on, the first sure reading is that throw put right."""
        self._refused = len(change.rest.reading.dice)
        self._keepers.lose_count()
        self._rest_on(change.rest, self._familiar | _may_show(change.rest))

    def _pass_over(self, change: Change) -> None:
        """Notes dice that lie still, and were not thrown."""
        rest = change.rest
        if not rest.clear_dice or self.is_held(rest):
            return
        self._note_departures(change)
        for die in change.arrived:
            self._keepers.come_back(die.pips)
        self._rest_on(rest, self._familiar | rest.pips, any_came=bool(change.arrived))

    def _note_departures(self, change: Change) -> None:
        read = [self.resting.track_at(die) for die in change.rest.clear_dice]
        for track in change.gone:
            lies_on_rim = not track.was_lost and track not in read
            track.is_absent = track.is_absent or lies_on_rim or not change.arrived
            self._keepers.gone.append(track)

    def _came_from_hand(self, rest: Sighting, dice: Sequence[Die]) -> bool:
        """From above: whether dice were added to the others, when no keepers lay out of view."""
        cloth = self.resting.cloth
        return bool(cloth and not self._some_aside and cloth.only_gained(rest, dice))

    def _shows_new_face(self, change: Change) -> bool:
        new = change.rest.pips - self._familiar
        return any(die.pips in new for die in change.arrived)

    def _faces(self, pips: Iterable[int]) -> Faces:
        return tuple(sorted(map(self._mount.top_face, pips)))

    def _rest_on(self, rest: Sighting, familiar: Counter[int], *, any_came: bool = True) -> None:
        self._familiar = familiar
        self.resting = RestingDice(rest, self._mount, self.resting)
        if cloth := self.resting.cloth:
            if rest.reading.sure:
                cloth.learn(rest)
            cloth.note_lull(rest.thumbnail, afresh=any_came)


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
