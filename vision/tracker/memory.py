"""Tells a throw from everything else that players do to dice."""

from collections import Counter, deque
from dataclasses import dataclass, field

from vision.reading import Mount
from vision.tracker.motion import Motion, has_hand_in_view, is_bare, is_in_hand
from vision.tracker.sighting import Sighting, common_shift

_AWAY_SECONDS = 0.15  # dice unseen for less were only blurred by a quick slide
_TUMBLE_SECONDS = 2.0  # signs of tumbling older than this belong to something else
_FLYING_READINGS, _TURNING_READINGS = 2, 3  # fewer may be a fingertip, or misreadings of a blur


class _Absence:
    """Tells when dice have been unseen for long enough to have left."""

    def __init__(self) -> None:
        self._since: float | None = None

    def lasts(self, absent: bool, now: float, *, restart: bool = False) -> bool:
        if not absent or restart or self._since is None:
            self._since = now if absent else None
        return self._since is not None and now - self._since > _AWAY_SECONDS


@dataclass
class _Signs:
    """What has been seen since the dice last lay still."""

    fewest: int  # dice that stayed on the table throughout
    cleared: bool = False  # all the dice left at once
    bare: bool = False  # and the empty place was in plain view
    flying: deque[tuple[float, int]] = field(default_factory=lambda: deque(maxlen=64))  # when, with `fewest`
    turning: deque[float] = field(default_factory=lambda: deque(maxlen=64))  # when a new face showed
    of_all: _Absence = field(default_factory=_Absence)
    of_some: _Absence = field(default_factory=_Absence)

    def tumbled(self, rest: Sighting) -> bool:
        since, count = rest.time - _TUMBLE_SECONDS, len(rest.reading.dice)
        # Only a die that has been away can fly in; any other is sliding.
        flying = sum(time > since and stayed < count for time, stayed in self.flying)
        return flying >= _FLYING_READINGS or sum(time > since for time in self.turning) >= _TURNING_READINGS


class Memory:
    """How the dice last lay. New faces are a throw; faces that were there before need a sign of one."""

    def __init__(self, first: Sighting, mount: Mount) -> None:
        self._mount = mount
        self._familiar = first.pips
        self._refused = False
        self._last, self._signs = first, _Signs(len(first.clear_dice))

    def note(self, sighting: Sighting, motion: Motion) -> None:
        """Collects signs from a frame in which the dice may be on the move."""
        signs, now, seen = self._signs, sighting.time, len(sighting.clear_dice)
        if signs.of_all.lasts(not seen, now):
            signs.bare = signs.bare or is_bare(self._last, sighting)
            # Nothing can come between the plate and a die that lies on it.
            signs.cleared = signs.bare or self._mount is Mount.BELOW
        if signs.of_some.lasts(seen < signs.fewest, now, restart=motion.flying):
            signs.fewest = seen

        if motion.handling:  # a thrown die is the last thing to move; a placed one is followed by the hand
            signs.flying.clear()
        elif motion.flying and not (self._mount is Mount.ABOVE and has_hand_in_view(self._last, sighting)):
            signs.flying.append((now, signs.fewest))
        if not sighting.pips <= self._familiar and self._shows_new_face(sighting):
            signs.turning.append(now)

    def is_held(self, sighting: Sighting) -> bool:
        """Dice that wait in a hand, or are being gathered by one, have not landed."""
        if self._mount is Mount.BELOW:
            return False
        gathering = len(sighting.clear_dice) < len(self._last.clear_dice)
        return is_in_hand(self._last, sighting) or (gathering and has_hand_in_view(self._last, sighting))

    def was_thrown(self, rest: Sighting) -> bool:
        """For dice that the reader is sure of."""
        signs, new_faces = self._signs, not rest.pips <= self._familiar
        if self._refused or signs.bare:
            return True
        if not rest.moved_since(self._last):
            return new_faces and signs.tumbled(rest)
        slid = len(rest.clear_dice) > 1 and common_shift(self._last.clear_dice, rest.clear_dice) is not None
        return new_faces or signs.tumbled(rest) or (signs.cleared and not slid)

    def was_thrown_badly(self, rest: Sighting) -> bool:
        """For dice that it is not sure of. Keepers left behind, or a hand in the way, are no bad throw."""
        moved = rest.moved_since(self._last)
        some_clear = 0 < sum(die.trouble is None for die in moved) < len(moved)
        return bool(moved) and (
            self._shows_new_face(rest) or self._signs.tumbled(rest) or (self._signs.cleared and some_clear)
        )

    def accept(self, rest: Sighting, full_count: int | None) -> None:
        # Keepers that were set aside out of view may be put back, which is no throw.
        some_aside = len(rest.clear_dice) < (full_count or len(self._last.clear_dice))
        self._refused = False
        self._rest_on(rest, rest.pips + (self._familiar if some_aside else Counter()))

    def refuse(self, rest: Sighting) -> None:
        """From now on, the first sure reading is the throw put right."""
        self._refused = True
        self._rest_on(rest, self._familiar | rest.pips)

    def drop_refusal(self) -> None:
        self._refused = False

    def pass_over(self, rest: Sighting) -> None:
        """The dice lie still, and were not thrown."""
        if len(rest.clear_dice) >= max(1, len(self._last.clear_dice)):
            self._rest_on(rest, self._familiar | rest.pips)
        elif rest.clear_dice:
            self._signs = _Signs(len(rest.clear_dice))

    def _shows_new_face(self, sighting: Sighting) -> bool:
        new = sighting.pips - self._familiar
        return any(die.pips in new and die.trouble is None for die in sighting.moved_since(self._last))

    def _rest_on(self, rest: Sighting, familiar: Counter[int]) -> None:
        self._familiar = familiar
        self._last, self._signs = rest, _Signs(len(rest.clear_dice))
