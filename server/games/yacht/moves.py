"""The moves of the games with a score sheet."""

from dataclasses import dataclass
from typing import Self

from server.games.fields import Json
from server.games.moves import Hold, Move
from server.games.refusals import N_


@dataclass(frozen=True)
class Score(Move):
    type = "score"
    personal = True
    ends_turn = True
    taken_back = N_("The score was taken back.")
    box: str

    @classmethod
    def parse(cls, body: Json) -> Self:
        """Whether the sheet has that box is for the rules to say."""
        return cls(str(body.get("box")))


MOVES = (Hold, Score)
