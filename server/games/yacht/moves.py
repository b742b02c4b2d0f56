"""The moves of the games with a score sheet."""

from dataclasses import dataclass, field
from typing import Self

from server.games import fields
from server.games.fields import Json
from server.games.moves import Hold, Join, Leave, Move, SitIn
from server.games.refusals import N_, Malformed


@dataclass(frozen=True)
class Score(Move):
    """Fills a box by the dice, or with `points` that the player has worked out."""

    type = "score"
    personal = True
    ends_turn = True
    taken_back = N_("The score of %(name)s was taken back.")
    box: str
    points: int | None = field(default=None, kw_only=True)
    joker: bool = field(default=False, kw_only=True)
    """The points come from five alike, though other dice could give them too."""

    @classmethod
    def parse(cls, body: Json) -> Self:
        """Whether the sheet has that box is for the rules to say."""
        points, joker = fields.optional_number(body, "points"), fields.flag(body, "joker")
        return cls(str(body.get("box")), points=points, joker=joker)

    @property
    def needs_dice(self) -> bool:
        return self.points is None


@dataclass(frozen=True, kw_only=True)
class Edit(Move):
    """Gives a filled box other `points`, or moves its entry `to` an open one."""

    type = "edit"
    puts_right = True
    taken_back = N_("The change was taken back.")
    seat: int
    box: str
    points: int | None = None
    to: str | None = None
    joker: bool = False

    @classmethod
    def parse(cls, body: Json) -> Self:
        score, to = Score.parse(body), body.get("to")
        if score.points is None and to is None:
            raise Malformed(N_("Give the new “points”, or the box to move them “to”."))
        seat, to = fields.whole_number(body, "seat"), None if to is None else str(to)
        return cls(seat=seat, box=score.box, points=score.points, to=to, joker=score.joker)


MOVES = (Hold, Score, Edit, Join, Leave, SitIn)
