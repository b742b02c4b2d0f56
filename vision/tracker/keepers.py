"""Works out which of the dice that left the picture were put aside, and which went into the cup.

Dice for the cup all go one way, and keepers go some other way. The number thrown says how many were kept.
Every sharing-out that fits is tried, and only one that has no rival is knowledge.
"""

import cmath
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from vision.tracker.follower import Track

Pips = tuple[int, ...]

_SAME_WAY, _OTHER_WAY = math.radians(25), math.radians(45)
_STROKE_SECONDS = 0.2  # dice that leave within this of each other were moved by one stroke of the hand
_HABIT_TRAVEL = 1.0  # sides: a shorter way may be one false match in a blur, and sets no habit
_MOST_DICE = 8  # no game keeps more, and each one doubles the work


@dataclass(frozen=True)
class Kept:
    """Each set of keepers out of view that fits a throw, and whether a die may have rolled off."""

    aside: tuple[Pips, ...] = ()
    missing: bool = False


@dataclass(frozen=True)
class _Sharing:
    kept: tuple[Track, ...]
    cupped: tuple[Track, ...]
    fetched: tuple[Track, ...]
    """They left like keepers, and were taken from there to the cup."""


class Keepers:
    """The dice of one turn that are out of the picture."""

    def __init__(self, *, hands_hide_dice: bool) -> None:
        self._hands_hide_dice = hands_hide_dice
        self.gone: list[Track] = []
        """Those that have left since the last throw."""
        self.earlier: list[Track] = []
        """Those that left before it, and may be keepers."""
        self._aside: set[Pips] = set()  # what may have been out of view at the last throw; empty if unknown
        self._to_cup: Sequence[Track] = ()

    def come_back(self, pips: int) -> None:
        """Notes that a die with this face lies in view again, and was not thrown."""
        if track := next((track for track in reversed(self.gone) if track.pips == pips), None):
            self.gone.remove(track)
        else:  # a keeper; if none shows this face, a die has been turned over and nothing is known
            self._aside = {
                _sorted((Counter(each) - Counter([pips])).elements()) for each in self._aside if pips in each
            }

    def lose_count(self) -> None:
        """Forgets the keepers, as after a throw that could not be read, until all the dice are in view."""
        self.gone, self.earlier, self._aside = [], [], set()

    def thrown(self, count: int) -> Kept:
        """Judges a throw that leaves `count` dice out of view."""
        kept = self._judge(count)
        for track in self.earlier:
            track.revisited = False
        return kept

    def _judge(self, count: int) -> Kept:
        gone, self.gone = self.gone, []
        before, earlier = self._aside, self.earlier
        if count == 0:
            self._aside, self.earlier, self._to_cup = {()}, [], ()
            return Kept(((),))
        may_be_swapped = any(track.revisited for track in earlier)
        for track in gone:
            if track.shoved_by and track.heading:
                track.shoved_by.pushed_one_off = True
        absent = [track for track in gone if track.is_absent]
        self._aside = {
            some for old in before for some in combinations(_sorted([*old, *_pips(absent)]), count)
        }
        self.earlier = [*earlier, *absent]
        newly = count - len(next(iter(before), ()))
        if self._hands_hide_dice and newly > 0:
            return Kept(missing=True)  # a die that rolled or was knocked off can't be told from a keeper
        if not before or len(gone) > _MOST_DICE:
            return Kept()

        fitting, one_short = (list(self._sharings(gone, number)) for number in (newly, newly - 1))
        # An errand to the lid that dice knocked off explain is no change of mind.
        if any(each.fetched and _was_seen(each) and _was_mishap(each) for each in fitting):
            fitting = list(filter(_was_mishap, fitting))
        # A die that rolls off or is stacked makes the throw look as if one more had been kept.
        if any(_was_seen(each) and _was_mishap(each) for each in one_short):
            return Kept(missing=not fitting)
        # If the hand went back to the lid, it may have taken an earlier keeper instead.
        if may_be_swapped or not any(map(_was_seen, fitting)):
            return Kept(tuple(sorted(self._aside)) if len(self._aside) > 1 or fitting else ())
        aside = {_sorted([*old, *_pips(each.kept)]) for old in before for each in fitting}
        if len({_pips(each.kept) for each in fitting}) == 1:
            self._aside = aside
            self.earlier = [*earlier, *{track for each in fitting for track in each.kept}]
            cupped = [track for track in gone if all(track in each.cupped for each in fitting)]
            self._to_cup = [
                track for track in cupped if not track.heading or abs(track.travel) > _HABIT_TRAVEL
            ]
        return Kept(tuple(sorted(aside)))

    def _sharings(self, gone: Sequence[Track], kept_count: int) -> Iterator[_Sharing]:
        for kept in combinations(gone, kept_count) if kept_count >= 0 else ():
            others = [track for track in gone if track not in kept]
            strays = [track for track in others if track.shoved_by or track.revisited]
            for fetched in (some for size in range(len(strays) + 1) for some in combinations(strays, size)):
                sharing = _Sharing(kept, tuple(track for track in others if track not in fetched), fetched)
                if self._fits(sharing):
                    yield sharing
                    break

    def _fits(self, sharing: _Sharing) -> bool:
        kept, cupped = sharing.kept, sharing.cupped
        slid = [track for track in cupped if track.slid]
        return (
            all(track.is_absent for track in kept)
            # Nobody knocks a die off by accident, keeps it, and throws the one that knocked it.
            and not any(track.shoved_by in sharing.fetched for track in kept)
            and not any(_went_apart(*pair) for pair in combinations(cupped, 2))
            and not any(self._by_habit(_went_apart, track) for track in cupped)
            and not any(self._by_habit(_went_together, track) for track in kept)
            and not any(_went_together(one, other) for one in kept for other in cupped)
            # Dice may be swept into the cup, but are not pushed there one by one.
            and all(_in_one_stroke(*pair) for pair in product(slid, cupped))
            # Nor does a player who slides some keepers carry another, and slide a die to the cup.
            and not (any(track.slid for track in kept) and slid and any(map(_was_snatched, kept)))
        )

    def _by_habit(self, went: Callable[[Track, Track], bool], track: Track) -> bool:
        """Whether it went so in relation to most of this turn's earlier dice for the cup."""
        votes = sum(went(track, earlier) for earlier in self._to_cup)
        return votes > 0 and 2 * votes >= len(self._to_cup)


def _was_seen(sharing: _Sharing) -> bool:
    return all(track.revisited for track in sharing.fetched)


def _was_mishap(sharing: _Sharing) -> bool:
    return all(track.shoved_by for track in sharing.fetched)


def _angle(one: Track, other: Track) -> float | None:
    return abs(cmath.phase(one.heading / other.heading)) if one.heading and other.heading else None


def _was_snatched(track: Track) -> bool:
    return not (track.slid or track.left_unseen)


def _in_one_stroke(one: Track, other: Track) -> bool:
    return abs(one.path[-1].time - other.path[-1].time) < _STROKE_SECONDS


def _were_scooped(one: Track, other: Track) -> bool:
    """Whether both were snatched up at once, and so by one hand, whichever way their blurs seemed to go."""
    both = all(_was_snatched(track) and not track.shoved_by for track in (one, other))
    return both and _in_one_stroke(one, other)


def _went_apart(one: Track, other: Track) -> bool:
    if (angle := _angle(one, other)) is not None:
        return angle > _OTHER_WAY and not _were_scooped(one, other)
    # A die that is scooped up with others may seem to slide for a frame.
    unlike = (one.slid and _was_snatched(other)) or (other.slid and _was_snatched(one))
    return unlike and not _in_one_stroke(one, other)


def _went_together(one: Track, other: Track) -> bool:
    angle = _angle(one, other)
    same_way = angle is not None and angle < _SAME_WAY
    return _were_scooped(one, other) or (same_way and (one.slid == other.slid or _in_one_stroke(one, other)))


def _pips(tracks: Iterable[Track]) -> Pips:
    return _sorted(track.pips for track in tracks)


def _sorted(pips: Iterable[int]) -> Pips:
    return tuple(sorted(pips))
