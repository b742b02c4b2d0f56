"""The moves of Kocka-Bas."""

from dataclasses import dataclass
from typing import Self

from server.games import fields
from server.games.fields import Faces, Json
from server.games.kocka_bas.values import RANK
from server.games.moves import Move
from server.games.refusals import N_, Malformed


@dataclass(frozen=True)
class Claim(Move):
    type = "claim"
    value: int

    @classmethod
    def parse(cls, body: Json) -> Self:
        value = fields.whole_number(body, "value")
        if value not in RANK:
            raise Malformed(N_("A claim is two faces from 1 to 6, the higher first, such as 51."))
        return cls(value)


@dataclass(frozen=True)
class Believe(Move):
    type = "believe"


@dataclass(frozen=True)
class Doubt(Move):
    """A correction gives the doubt `faces`, which then count instead of the reading."""

    type = "doubt"
    faces: Faces | None = None


@dataclass(frozen=True)
class Void(Move):
    """Starts the round again at no cost to anyone."""

    type = "void"


@dataclass(frozen=True)
class Join(Move):
    """A newcomer takes `seat` and later seats move up one; without it, a new last seat."""

    type = "join"
    name: str
    seat: int | None = None

    @classmethod
    def parse(cls, body: Json) -> Self:
        seat = None if body.get("seat") is None else fields.whole_number(body, "seat")
        return cls(fields.player_name(body.get("name")), seat)


@dataclass(frozen=True)
class SeatMove(Move):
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


MOVES = (Claim, Believe, Doubt, Void, Join, SitOut, SitIn, Leave)
