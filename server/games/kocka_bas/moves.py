"""The moves of Kocka-Bas."""

from dataclasses import dataclass, field
from typing import Self

from server.games import fields
from server.games.fields import Faces, Json
from server.games.kocka_bas.values import RANK
from server.games.moves import Move
from server.games.refusals import N_, Malformed

_SEATS_BACK = N_("The players are as they were.")


@dataclass(frozen=True)
class Claim(Move):
    type = "claim"
    personal = True
    ends_turn = True
    taken_back = N_("The claim was taken back.")
    value: int

    @classmethod
    def parse(cls, body: Json) -> Self:
        value = fields.whole_number(body, "value")
        if value not in RANK:
            raise Malformed(N_("A claim is two faces from 1 to 6, the higher first, such as 51."))
        return cls(value)

    def check_stored(self) -> None:
        self.parse({"value": self.value})


@dataclass(frozen=True)
class Believe(Move):
    type = "believe"
    personal = True
    taken_back = N_("The claim is no longer believed.")


@dataclass(frozen=True)
class Doubt(Move):
    """A correction gives the doubt `faces`, which then count instead of the claim's dice."""

    type = "doubt"
    personal = True
    taken_back = N_("The doubt was taken back.")
    faces: Faces | None = None


@dataclass(frozen=True)
class Void(Move):
    """Starts the round again at no cost to anyone."""

    type = "void"
    taken_back = N_("The round is no longer void.")


@dataclass(frozen=True)
class Join(Move):
    """A newcomer takes `seat`, or plays next `after` a seat; with neither, takes a new last seat."""

    type = "join"
    taken_back = _SEATS_BACK
    name: str
    seat: int | None = None
    after: int | None = field(default=None, kw_only=True)
    computer: str | None = field(default=None, kw_only=True)

    @classmethod
    def parse(cls, body: Json) -> Self:
        seat, after = (
            None if body.get(key) is None else fields.whole_number(body, key) for key in ("seat", "after")
        )
        name = fields.player_name(body.get("name"))
        return cls(name, seat, after=after, computer=fields.computer_level(body))


@dataclass(frozen=True)
class SeatMove(Move):
    taken_back = _SEATS_BACK
    seat: int

    @classmethod
    def parse(cls, body: Json) -> Self:
        return cls(fields.whole_number(body, "seat"))


class SitOut(SeatMove):
    type = "sit_out"


class SitIn(SeatMove):
    type = "sit_in"


class Leave(SeatMove):
    type = "leave"


class Turn(SeatMove):
    """Says who is throwing, when somebody's claim was never entered."""

    type = "turn"
    taken_back = N_("The turn has gone back.")


MOVES = (Claim, Believe, Doubt, Void, Join, SitOut, SitIn, Leave, Turn)
