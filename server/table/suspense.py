"""Follows the views as a screen shows them, so that no buzzer or lamp gives a verdict away early."""

from typing import NamedTuple

from firmware_bridge.signals import Cue
from server.games import GAMES
from server.games.fields import Json
from server.table.view import View

# That of static/table/updates.js, and a little for the view's way to a screen.
SUSPENSE_SECONDS = 1.5 + 0.2


class Due(NamedTuple):
    """What may be told now. Each event has the kind of its `game`."""

    events: tuple[Json, ...] = ()
    cue: Cue | None = None


class Suspense:
    """`game` is the game as the screens show it."""

    def __init__(self, view: View) -> None:
        self.game = view.game
        self.held: Due | None = None
        self._newest = view
        self._until = 0.0

    def take(self, view: View, now: float) -> Due:
        before, self._newest = self._newest, view
        cue = view.cue.name if view.cue and view.cue != before.cue else None
        if view.last == before.last:
            self.game = self.game if self.held else view.game
            return Due((), cue)
        # A further move ends the wait on the screens too.
        earlier, self.held = self.held.events if self.held else (), None
        kind = view.game["kind"] if view.game else None
        events = tuple({"game": kind, **each} for each in view.happened)
        verdicts = GAMES[kind].verdicts if kind else ()
        if all(event["name"] not in verdicts for event in events):
            self.game = view.game
            return Due(earlier + events, cue)
        called = int(events[0]["name"] not in verdicts)  # such as the doubt itself
        self.held, self._until = Due(events[called:], cue), now + SUSPENSE_SECONDS
        return Due(earlier + events[:called], Cue.TAKEN)

    def release(self, now: float) -> Due | None:
        """What was held back, once its time has come."""
        if self.held is None or now < self._until:
            return None
        due, self.held, self.game = self.held, None, self._newest.game
        return due
