"""Lets a phone in by a hold of the panel's `ok`, and tells such a hold from a press that is a move."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

from server.games.refusals import N_, Illegal
from server.table.table import Table

# A phone asks once a second, and counts as asking until a few asks fail to come.
ASKING_SECONDS = 3
# Longer than a press that only means "I believe you".
ADMIT_SECONDS = 1
# A phone that nobody lets in gives way to the next after this long.
TURN_SECONDS = 15
# Whoever presses this soon after the number changed was still looking at the old one.
GLANCE_SECONDS = 2
_NUMBERS = range(10, 100)
_MOST_PHONES = 30


@dataclass(frozen=True)
class Answer:
    """What an asking phone is told. The screens show its `code` when it `is_next`."""

    admitted: bool = False
    code: str | None = None
    is_next: bool = False


@dataclass
class _Phone:
    code: str
    asked_at: float
    admitted: bool = False


@dataclass(frozen=True)
class _Press:
    since: float
    meant_for: _Phone | None


class Admission:
    """One phone at a time is shown, by a number. A hold admits the one that was shown when it began.

    What a press of `ok` means shows only once it is let go or is held for a phone, so it waits until then.
    Only the table's thread may call this.
    """

    def __init__(self, table: Table, ok_held: Callable[[], bool]) -> None:
        self._table = table
        self._clock = table.clock
        self._ok_held = ok_held
        self._phones: dict[str, _Phone] = {}
        self._shown: _Phone | None = None
        self._shown_at = 0.0
        self._trusted_from = 0.0
        self._press: _Press | None = None

    @property
    def ok_waits(self) -> bool:
        return self._press is not None

    @property
    def is_asked(self) -> bool:
        return self._shown is not None

    def ask(self, name: str) -> Answer:
        """The phone of this name asks for the key."""
        self._show()
        if name not in self._phones:
            if len(self._phones) == _MOST_PHONES:
                return Answer()
            taken = {phone.code for phone in self._phones.values()}
            code = secrets.choice([str(number) for number in _NUMBERS if str(number) not in taken])
            self._phones[name] = _Phone(code, self._clock())
        phone = self._phones[name]
        if phone.admitted:
            del self._phones[name]
            return Answer(admitted=True)
        phone.asked_at = self._clock()
        self._show()
        return Answer(code=phone.code, is_next=phone is self._shown)

    def press_ok(self) -> None:
        now = self._clock()
        self._show()
        self._press = _Press(now, self._shown if now >= self._trusted_from else None)

    def take_ok(self, *, hurry: bool = False) -> bool:
        """Whether the waiting `ok` has now turned out to be a move. `hurry` is for another key's press."""
        press, held = self._press, self._ok_held()
        is_hold = press is not None and held and self._clock() - press.since >= ADMIT_SECONDS
        is_move = False
        if press and is_hold and press.meant_for:
            self.drop_ok()
            press.meant_for.admitted = True
            self._table.screens.half_press(())
        elif is_hold and self._shown:
            self.drop_ok()
            message = N_("Let go of OK, and hold it again to let phone %(code)s in.")
            self._table.screens.announce(Illegal(message, code=self._shown.code))
        elif press and (hurry or not held):
            self.drop_ok()
            is_move = True
        self._show()
        return is_move

    def drop_ok(self) -> None:
        """The waiting `ok` has been used, so letting go of it will mean nothing."""
        self._press = None

    def _show(self) -> None:
        now = self._clock()
        self._phones = {
            n: phone for n, phone in self._phones.items() if now - phone.asked_at < ASKING_SECONDS
        }
        queue = [name for name, phone in self._phones.items() if not phone.admitted]
        turn_is_over = now - self._shown_at >= TURN_SECONDS and self._press is None
        if len(queue) > 1 and self._phones[queue[0]] is self._shown and turn_is_over:
            self._phones[queue[0]] = self._phones.pop(queue[0])
            del queue[0]
        first = self._phones[queue[0]] if queue else None
        if first is not self._shown:
            if self._shown and not self._shown.admitted:
                self._trusted_from = now + GLANCE_SECONDS
            self._shown, self._shown_at = first, now
        self._table.screens.show(asking=first is not None, asking_code=first and first.code)
