"""Starts a game from the panel alone: first the game's number, then how many play."""

from dataclasses import dataclass, replace

from firmware_bridge.signals import Cue, Key
from server import i18n
from server.games import GAMES
from server.games.refusals import N_, Illegal
from server.table.table import Table

LAPSE_SECONDS = 20


@dataclass(frozen=True)
class _Choice:
    kind: str | None = None
    people: int = 0
    computers: int = 0


class Chooser:
    """Numbers add up to the people, `doubt` adds a computer, `ok` starts, and `undo` goes a step back."""

    def __init__(self, table: Table, language: str) -> None:
        self._table = table
        self._language = language
        self._steps: list[_Choice] = []
        self._lapses_at = 0.0
        self._opened_over: int | None = None

    @property
    def is_open(self) -> bool:
        return bool(self._steps)

    def open(self) -> None:
        self._show([_Choice()], Cue.READ)

    def press(self, key: Key) -> None:
        """Raises a `Refusal`."""
        steps = self._steps
        choice = steps[-1] if steps else _Choice()
        if key is Key.UNDO:
            self._show(steps[:-1], Cue.TAKEN)
        elif choice.kind is None:
            if not key.isdigit() or int(key) > len(GAMES):
                raise Illegal(N_("Choose a game with the buttons 1 to %(most)s."), most=len(GAMES))
            self._show([*steps, _Choice(list(GAMES)[int(key) - 1])], Cue.READ)
        elif key is Key.OK:
            last = self._table.last_played(choice.kind)
            self._table.start({"kind": choice.kind, "players": self._players(choice), **last})
        else:
            self._show([*steps, self._with_more(choice, choice.kind, key)], Cue.TAKEN)

    def tick(self) -> None:
        """It closes after a while, and when any game comes to the table."""
        if self._table.clock() >= self._lapses_at or self._game_id() != self._opened_over:
            self._steps = []
            self._table.screens.show(chooser=None)

    def _game_id(self) -> int | None:
        return self._table.match.id if self._table.match else None

    def _with_more(self, choice: _Choice, kind: str, key: Key) -> _Choice:
        if key is Key.DOUBT:
            more = replace(choice, computers=choice.computers + 1)
        else:
            more = replace(choice, people=choice.people + int(key))
        if more.people + more.computers > (game := GAMES[kind]).max_players:
            raise game.wrong_number_of_players()
        return more

    def _players(self, choice: _Choice) -> list[dict[str, str | None]]:
        """Names can follow from any screen."""
        seats = [
            (N_("Player %(number)s"), None, choice.people),
            (N_("Computer %(number)s"), "casual", choice.computers),
        ]
        return [
            {"name": i18n.translate(name, self._language, number=number + 1), "computer": level}
            for name, level, count in seats
            for number in range(count)
        ]

    def _show(self, steps: list[_Choice], cue: Cue) -> None:
        self._steps, self._lapses_at = steps, self._table.clock() + LAPSE_SECONDS
        self._opened_over, view = self._game_id(), None
        if steps:
            choice = steps[-1]
            view = {
                "step": "players" if choice.kind else "game",
                "kind": choice.kind,
                "players": choice.people,
                "computers": choice.computers,
                "kinds": list(GAMES),
                "presets": {kind: self._table.last_played(kind)["preset"] for kind in GAMES},
            }
        self._table.screens.half_press(())
        self._table.screens.show(chooser=view, notice=None, sound=cue)
