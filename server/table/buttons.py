"""From presses to moves. What the faces, `ok` and `doubt` mean is each game's own business."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from firmware_bridge.signals import Key, Press
from server.dice.entries import NameDie
from server.games.game import Keys
from server.games.moves import Move, Undo
from server.games.refusals import Refusal
from server.table.admission import Admission
from server.table.chooser import Chooser
from server.table.table import Table

HALF_PRESS_SECONDS = 5
# Two people going for the same button mean one move.
SAME_MOVE_SECONDS = 1
# Nobody has seen what one undo did, and decided on another, in less.
BOUNCE_SECONDS = 0.6
# Of holding `ok`. Much longer than it takes to let a phone in.
NEW_GAME_SECONDS = 3


class Buttons:
    def __init__(self, table: Table, ok_held: Callable[[], bool], language: str = "en") -> None:
        self._table = table
        self._clock = table.clock
        self._ok_held = ok_held
        self.admission = Admission(table, ok_held)
        self._chooser = Chooser(table, language)
        self._lapses_at = 0.0
        self._undo_at = -BOUNCE_SECONDS
        self._ok_since: float | None = None

    def press(self, press: Press) -> None:
        self._lapse()
        if press.seat is not None:
            self._press_at_seat(press.seat)
            return
        if self.admission.take_ok(hurry=True):
            self._handle(Key.OK)
        if press.key is Key.OK:
            self._ok_since = self._clock()
            self.admission.press_ok()
            self.tick()
        else:
            self._handle(press.key)

    def tick(self) -> None:
        self._lapse()
        if self.admission.is_asked or not self._ok_held():
            self._ok_since = None
        if self.admission.take_ok():
            self._handle(Key.OK)
        if self._ok_since is not None and self._clock() - self._ok_since >= NEW_GAME_SECONDS:
            self._ok_since = None
            self.admission.drop_ok()
            self._chooser.open()

    def _lapse(self) -> None:
        self._chooser.tick()
        if self._clock() >= self._lapses_at:
            self._table.screens.half_press(())

    @contextmanager
    def _refusals_announced(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self._table.screens.announce(refusal)

    def _press_at_seat(self, seat: int) -> None:
        match = self._table.match
        if match and not match.waits_for_computer and (move := match.game.press_at_seat(match.state, seat)):
            with self._refusals_announced():
                self._table.play(move)

    def _handle(self, key: Key) -> None:
        table = self._table
        between_games = table.match is None or (table.match.is_over and not table.screens.pressed)
        with self._refusals_announced():
            if self._chooser.is_open or (between_games and key.isdigit()):
                self._chooser.press(key)
            else:
                self._interpret(key)

    def _interpret(self, key: Key) -> None:
        table = self._table
        match, pressed = table.require_match(), table.screens.pressed
        if key is Key.UNDO:
            if self._clock() - self._undo_at >= BOUNCE_SECONDS:
                self._undo_at = self._clock()
                self._apply(() if pressed else Undo())
        elif key is Key.OK and match.is_over and pressed[:1] != (Key.DOUBT,):
            if pressed == (Key.OK,):
                table.rematch({})
            else:
                self._apply((Key.OK,))
        elif key.isdigit() and match.position.unclear:
            table.play(NameDie(int(key)))
        elif (
            key is Key.OK
            and table.resolver.offer
            and (pressed == (Key.DOUBT,) or not match.position.dice.faces)
        ):
            table.take_up()  # once a turn has dice, `ok` alone scores them
        elif not (key in match.game.contested_keys and self._has_just_made(key)):
            self._apply(match.game.press(match.state, (*pressed, key)))

    def _apply(self, meaning: Move | Keys) -> None:
        if isinstance(meaning, Move):
            self._table.play(meaning)
        else:
            self._lapses_at = self._clock() + HALF_PRESS_SECONDS
            self._table.screens.half_press(meaning)

    def _has_just_made(self, move_type: str) -> bool:
        age = self._clock() - self._table.changed_at
        return self._table.last_change == move_type and age < SAME_MOVE_SECONDS
