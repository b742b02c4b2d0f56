"""Keeps the events that are yet to be handed on, and what the earlier ones have said."""

from vision.tracker.outcomes import Blind, Cleared, Disturbed, Event, OneUnclear, Throw
from vision.tracker.sighting import Sighting


class Reporter:
    """Says each of `Disturbed` and `Cleared` once for the dice that it has reported."""

    def __init__(self) -> None:
        self._events: list[Event] = []
        self.is_standing = False
        """The last report of dice still holds."""
        self.uncleared: Sighting | None = None
        """Dice that are not known to be gone."""

    def take_events(self) -> list[Event]:
        events, self._events = self._events, []
        return events

    def rest(self, seen: Sighting, outcome: Event | None, time: float) -> None:
        """These dice have been judged, with this outcome if there is any news."""
        if outcome or not seen.reading.sure:
            self.disturb(time)
        self._events += [outcome] if outcome else []
        self.is_standing = seen.reading.sure
        # Dice that are missing from a rest may only be hidden.
        earlier = None if isinstance(outcome, Throw | OneUnclear) else self.uncleared
        if len(seen.reading.dice) >= (len(earlier.reading.dice) if earlier else 1):
            self.uncleared = seen

    def disturb(self, time: float) -> None:
        if self.is_standing:
            self.is_standing = False
            self._events.append(Disturbed(time))

    def clear(self, time: float) -> None:
        self.uncleared = None
        self._events.append(Cleared(time))

    def go_blind(self, time: float) -> None:
        self.is_standing, self.uncleared = False, None
        self._events.append(Blind(time))
