"""Tells a throw from everything else that players do to dice."""

from collections import Counter, deque

from vision.reading import Mount
from vision.tracker.motion import Motion, is_bare
from vision.tracker.sighting import Sighting, common_shift

_AWAY_SECONDS = 0.15  # dice unseen for less were only blurred by a quick slide
_TUMBLE_SECONDS = 2.0  # signs of tumbling older than this belong to something else
_TUMBLE_FRAMES = 3  # a misread or a fingertip fakes one or two


class Memory:
    """How the dice last lay, and the signs seen since that they were thrown.

    New faces are a throw. Faces that were there before need a sign: the table was cleared, or dice tumbled.
    """

    def __init__(self, first: Sighting, mount: Mount) -> None:
        self._mount = mount
        self._familiar = first.pips
        self._refused = False
        self._rest_on(first)

    def note(self, sighting: Sighting, motion: Motion) -> None:
        """Collects signs from a frame in which the dice may be on the move."""
        now, seen = sighting.time, len(sighting.clear_dice)
        if seen:
            self._any_seen_at = now
        elif now - self._any_seen_at > _AWAY_SECONDS:
            self._bare = self._bare or is_bare(self._last, sighting)
            # Nothing can come between the plate and a die that lies on it.
            self._cleared = self._cleared or self._bare or self._mount is Mount.BELOW

        if seen >= max(1, len(self._last.clear_dice)) or motion.loose:
            self._all_there_at = now
        elif now - self._all_there_at > _AWAY_SECONDS:
            self._taken_away = True

        if self._taken_away and motion.loose:
            self._flying.append((now, seen))
        if strange := sighting.pips - self._familiar:
            moved = sighting.moved_since(self._last)
            if any(die.pips in strange and die.trouble is None for die in moved):
                self._turning.append(now)

    def was_thrown(self, rest: Sighting) -> bool:
        """For dice that the reader is sure of."""
        new_faces = not rest.pips <= self._familiar
        if not rest.moved_since(self._last):
            return self._refused or self._bare or (new_faces and self._tumbled(rest))
        as_one = common_shift(self._last.clear_dice, rest.clear_dice) is not None
        slid = as_one and len(rest.clear_dice) > 1 and not self._bare
        return self._refused or new_faces or self._tumbled(rest) or (self._cleared and not slid)

    def was_thrown_badly(self, rest: Sighting) -> bool:
        """For dice that it is not sure of. Keepers left behind, or a hand in the way, are no bad throw."""
        moved = rest.moved_since(self._last)
        clear = [die for die in moved if die.trouble is None]
        return bool(moved) and (
            self._tumbled(rest)
            or any(die.pips in rest.pips - self._familiar for die in clear)
            or (self._cleared and 0 < len(clear) < len(moved))
        )

    def accept(self, rest: Sighting, full_count: int | None) -> None:
        # Keepers that were set aside out of view may be put back, which is no throw.
        some_aside = len(rest.clear_dice) < (full_count or len(self._last.clear_dice))
        self._familiar = rest.pips + (self._familiar if some_aside else Counter())
        self._refused = False
        self._rest_on(rest)

    def refuse(self, rest: Sighting) -> None:
        """From now on, the first sure reading is the throw put right."""
        self._familiar = self._familiar | rest.pips
        self._refused = True
        self._rest_on(rest)

    def drop_refusal(self) -> None:
        self._refused = False

    def pass_over(self, rest: Sighting) -> None:
        """The dice lie still, and were not thrown."""
        if len(rest.clear_dice) >= max(1, len(self._last.clear_dice)):
            self._familiar = self._familiar | rest.pips
            self._rest_on(rest)
        elif rest.clear_dice:
            self._cleared = self._bare = False

    def _tumbled(self, rest: Sighting) -> bool:
        since, count = rest.time - _TUMBLE_SECONDS, len(rest.reading.dice)
        # A die that the reader can follow all the way is sliding.
        flying = sum(time > since and seen < count for time, seen in self._flying)
        turning = sum(time > since for time in self._turning)
        return max(flying, turning) >= _TUMBLE_FRAMES

    def _rest_on(self, rest: Sighting) -> None:
        self._last = rest
        self._any_seen_at = self._all_there_at = rest.time
        self._cleared: bool = False
        self._bare: bool = False
        self._taken_away = False
        self._flying: deque[tuple[float, int]] = deque(maxlen=64)
        self._turning: deque[float] = deque(maxlen=64)
