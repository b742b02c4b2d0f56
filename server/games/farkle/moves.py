"""The moves of Farkle."""

from dataclasses import dataclass
from typing import Self

from server.games import fields
from server.games.farkle.scoring import STEP
from server.games.fields import Json
from server.games.moves import Hold, Join, Leave, Move, SitIn
from server.games.refusals import N_, Malformed

MOST_POINTS = 100_000


def _points(body: Json) -> int:
    points = fields.whole_number(body, "points")
    if points not in range(0, MOST_POINTS + 1, STEP):
        message = N_("A turn scores a multiple of %(step)s, from 0 to %(most)s.")
        raise Malformed(message, step=STEP, most=MOST_POINTS)
    return points


@dataclass(frozen=True)
class Bank(Move):
    """Ends the turn with all that its dice are worth."""

    type = "bank"
    personal = True
    ends_turn = True
    by_dice = True
    taken_back = N_("The score of %(name)s was taken back.")


@dataclass(frozen=True)
class Score(Move):
    """Ends the turn with points that the player has worked out: 0 for a farkle."""

    type = "score"
    personal = True
    ends_turn = True
    taken_back = Bank.taken_back
    points: int

    @classmethod
    def parse(cls, body: Json) -> Self:
        return cls(_points(body))

    @property
    def needs_dice(self) -> bool:
        return False


@dataclass(frozen=True)
class Edit(Move):
    """Gives an earlier turn other points. A player's turns are counted from 1."""

    type = "edit"
    puts_right = True
    taken_back = N_("The change was taken back.")
    seat: int
    round: int
    points: int

    @classmethod
    def parse(cls, body: Json) -> Self:
        return cls(fields.whole_number(body, "seat"), fields.whole_number(body, "round"), _points(body))


MOVES = (Hold, Bank, Score, Edit, Join, Leave, SitIn)
