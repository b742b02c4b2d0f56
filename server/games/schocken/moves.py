"""The moves of Schocken."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self

from server.games import fields
from server.games.fields import Json
from server.games.moves import EditRound, Hold, Join, Leave, Move, SeatMove, SitIn, Void
from server.games.refusals import N_
from server.games.schocken.state import State


@dataclass(frozen=True)
class Stand(Move):
    type = "stand"
    personal = True
    ends_turn = True
    on_open_dice = True
    by_dice = True
    taken_back = N_("%(name)s no longer stands.")


@dataclass(frozen=True)
class Dark(Move):
    """The third throw lies under its cup, and the table has not seen it."""

    type = "dark"
    personal = True
    ends_turn = True
    by_dice = True
    taken_back = N_("The throw of %(name)s was taken back.")


@dataclass(frozen=True)
class AtOnce(SeatMove):
    """Answers whether a player's three dice were thrown together."""

    type = "at_once"
    yes: bool = field(kw_only=True)

    @classmethod
    def parse(cls, body: Json) -> Self:
        return cls(fields.whole_number(body, "seat"), yes=fields.flag({"yes": body.get("yes")}, "yes"))


@dataclass(frozen=True)
class Lose(SeatMove):
    """A round that is simply written down: who was worst, and what the best throw was worth."""

    type = "lose"
    writes_round = True
    taken_back = N_("The lost round was taken back.")
    chips: int = field(kw_only=True)
    winner: int | None = field(default=None, kw_only=True)

    @classmethod
    def parse(cls, body: Json) -> Self:
        seat, chips = fields.whole_number(body, "seat"), fields.whole_number(body, "chips")
        return cls(seat, chips=chips, winner=fields.optional_number(body, "winner"))


@dataclass(frozen=True)
class Edit(EditRound):
    chips: int = 0
    winner: int | None = None

    @classmethod
    def parse(cls, body: Json) -> Self:
        number, seat = cls.parse_round_and_seat(body)
        if seat is None:
            return cls(number, None)
        lose = Lose.parse(body)
        return cls(number, seat, lose.chips, lose.winner)

    def instead(self, before: State, seat_then: Callable[[int], int]) -> Move | None:
        if self.seat is None:
            return None
        winner = None if self.winner is None else seat_then(self.winner)
        return Lose(seat_then(self.seat), chips=self.chips, winner=winner)


MOVES = (Hold, Stand, Dark, AtOnce, Lose, Edit, Void, Join, Leave, SitIn)
