"""From presses to moves. What the faces, `ok` and `doubt` mean is each game's own business."""

from collections.abc import Callable

from firmware_bridge.signals import Key, Press
from server.games.game import Keys
from server.games.moves import Move, Undo
from server.games.refusals import Refusal
from server.store import StoreError
from server.table.table import Table

HALF_PRESS_SECONDS = 5
# Two people going for the doubt button mean one doubt.
SAME_DOUBT_SECONDS = 2
# A phone asks once a second, and counts as asking until a few asks fail to come.
ASKING_SECONDS = 3
# Longer than a press that only means "I believe you".
ADMIT_SECONDS = 1


class Buttons:
    def __init__(self, table: Table, ok_held: Callable[[], bool]) -> None:
        self._table = table
        self._clock = table.clock
        self._ok_held = ok_held
        self._lapses_at = 0.0
        self._asking_until = 0.0
        self._ok_since: float | None = None
        self._ok_waits = False

    def press(self, press: Press) -> None:
        self._lapse()
        if press.seat is not None and not self._is_to_answer(press.seat):
            return
        self._use_waiting_ok()
        if press.key is Key.OK:
            self._ok_since = self._clock()
            if self._table.view.asking and self._ok_held():
                # Whether this is a move or lets a phone in shows only when it is let go.
                self._ok_waits = True
                return
        self._handle(press.key)

    def admits_phone(self) -> bool:
        """A phone asks for the key, and gets it if someone at the table is holding `ok`."""
        now = self._clock()
        if self._ok_held() and self._ok_since is not None and now - self._ok_since >= ADMIT_SECONDS:
            self._ok_waits = False
            self._table.show(asking=False, pressed=())
            return True
        self._asking_until = now + ASKING_SECONDS
        self._table.show(asking=True)
        return False

    def tick(self) -> None:
        self._lapse()
        if not self._ok_held():
            self._use_waiting_ok()

    def _lapse(self) -> None:
        if self._clock() >= self._lapses_at:
            self._table.show(pressed=())
        if self._clock() >= self._asking_until:
            self._table.show(asking=False)

    def _use_waiting_ok(self) -> None:
        if self._ok_waits:
            self._ok_waits = False
            self._handle(Key.OK)

    def _handle(self, key: Key) -> None:
        try:
            self._interpret(key)
        except (Refusal, StoreError) as refusal:
            self._table.announce(refusal)

    def _interpret(self, key: Key) -> None:
        table = self._table
        match, pressed = table.require_match(), table.view.pressed
        if key is Key.UNDO:
            self._apply(() if pressed else Undo())
        elif key is Key.OK and match.state.winners:
            if pressed == (Key.OK,):
                table.rematch({})
            else:
                self._apply((Key.OK,))
        elif not (key is Key.DOUBT and self._just_doubted()):
            self._apply(match.game.press(match.state, (*pressed, key)))

    def _apply(self, meaning: Move | Keys) -> None:
        if isinstance(meaning, Move):
            self._table.play(meaning)
        else:
            self._lapses_at = self._clock() + HALF_PRESS_SECONDS
            self._table.show(pressed=meaning)

    def _is_to_answer(self, seat: int) -> bool:
        game = self._table.view.game
        return game is not None and game["turn"] == seat and self._table.is_legal("doubt")

    def _just_doubted(self) -> bool:
        last, age = self._table.view.last, self._clock() - self._table.changed_at
        return last is not None and last.type == "doubt" and age < SAME_DOUBT_SECONDS
