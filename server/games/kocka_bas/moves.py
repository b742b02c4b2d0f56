"""The moves of Kocka-Bas."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self

from server.games import fields
from server.games.fields import Faces, Json
from server.games.kocka_bas.state import Phase, State
from server.games.kocka_bas.values import RANK
from server.games.moves import EditRound, Join, Leave, Move, SeatMove, SitIn, SitOut, Void
from server.games.refusals import N_, Malformed


@dataclass(frozen=True)
class Claim(Move):
    type = "claim"
    personal = True
    ends_turn = True
    taken_back = N_("The claim of %(name)s was taken back.")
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
    taken_back = N_("%(name)s no longer believes the claim.")


@dataclass(frozen=True)
class Doubt(Move):
    """A correction gives the doubt `faces`, which then count instead of the claim's dice."""

    type = "doubt"
    personal = True
    taken_back = N_("The doubt of %(name)s was taken back.")
    faces: Faces | None = None


@dataclass(frozen=True)
class Concede(Move):
    """Gives a claim of 21 up for one point. Its dice stay hidden, as believed ones do."""

    type = "concede"
    personal = True
    taken_back = N_("%(name)s no longer gives up.")


@dataclass(frozen=True)
class Verdict(Move):
    """The players' word on a doubted claim whose dice the table never saw."""

    type = "verdict"
    writes_round = True
    taken_back = N_("The verdict was taken back.")
    truthful: bool

    @classmethod
    def parse(cls, body: Json) -> Self:
        return cls(fields.flag({"truthful": body.get("truthful")}, "truthful"))


@dataclass(frozen=True)
class Lose(SeatMove):
    """A point that is simply written down. It ends the round."""

    type = "lose"
    writes_round = True
    taken_back = N_("The lost point was taken back.")
    points: int = field(default=1, kw_only=True)

    @classmethod
    def parse(cls, body: Json) -> Self:
        return cls(fields.whole_number(body, "seat"), points=_points(body))


@dataclass(frozen=True)
class Edit(EditRound):
    points: int = 1

    @classmethod
    def parse(cls, body: Json) -> Self:
        return cls(*cls.parse_round_and_seat(body), _points(body))

    def instead(self, before: State, seat_then: Callable[[int], int]) -> Move | None:
        """A doubt keeps its verdict if one of its two players lost what it costs."""
        if self.seat is None:
            return None
        seat = seat_then(self.seat)
        loser, bid = before.player_at(seat), before.bid
        was_doubted = bid and before.phase is Phase.FACES and loser in (bid.player, before.turn)
        if bid and was_doubted and self.points == before.rules.cost(bid.value):
            return Verdict(truthful=loser == before.turn)
        return Lose(seat, points=self.points)


def _points(body: Json) -> int:
    points = fields.optional_number(body, "points")
    return 1 if points is None else points


class Turn(SeatMove):
    """Says who is throwing, when somebody's claim was never entered."""

    type = "turn"


MOVES = (Claim, Believe, Doubt, Concede, Void, Verdict, Lose, Edit, Join, SitOut, SitIn, Leave, Turn)
