"""Follows the views as a screen shows them, so that no lamp gives a verdict away before the cup is up."""

from server.games import GAMES
from server.games.fields import Json
from server.mqtt.payloads import event_payload
from server.table.view import View

# That of static/table/updates.js, and a little for the view's way to a screen.
SUSPENSE_SECONDS = 1.5 + 0.2


class Suspense:
    """`game` is the game as the screens show it. Each method returns the events that are due."""

    def __init__(self, view: View) -> None:
        self.game = view.game
        self._newest = view
        self._held: list[Json] = []
        self._until = 0.0

    def take(self, view: View, now: float) -> list[Json]:
        is_move, self._newest = view.last != self._newest.last, view
        if not is_move:
            return self.due(now)
        # A further move ends the wait on the screens too.
        due, self._held = self._held, []
        events = [event_payload(each, view.game) for each in view.happened]
        verdicts = GAMES[view.game["kind"]].verdicts if view.game else ()
        if any(event["event_type"] in verdicts for event in events):
            called = int(events[0]["event_type"] not in verdicts)  # such as the doubt itself
            events, self._held, self._until = events[:called], events[called:], now + SUSPENSE_SECONDS
        return [*due, *events, *self.due(now)]

    def due(self, now: float) -> list[Json]:
        if self._held and now < self._until:
            return []
        due, self._held, self.game = self._held, [], self._newest.game
        return due
