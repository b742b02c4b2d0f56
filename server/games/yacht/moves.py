"""The moves of Yacht."""

from dataclasses import dataclass
from typing import Self

from server.games import fields
from server.games.fields import Faces, Json
from server.games.moves import Move
from server.games.refusals import N_, Malformed
from server.games.yacht.boxes import BOXES, DICE


@dataclass(frozen=True)
class Hold(Move):
    """All the dice that are set aside now. Among equal faces, `positions` says which ones."""

    type = "hold"
    faces: Faces
    positions: tuple[int, ...] = ()

    @classmethod
    def parse(cls, body: Json) -> Self:
        positions = body.get("positions", [])
        if not isinstance(positions, list) or not all(
            fields.is_whole(position) and 0 <= position < DICE for position in positions
        ):
            raise Malformed(N_("“positions” must be a list of numbers from 0 to 4."))
        return cls(fields.faces(body), tuple(sorted(set(positions))))


@dataclass(frozen=True)
class Score(Move):
    type = "score"
    box: str

    @classmethod
    def parse(cls, body: Json) -> Self:
        if body.get("box") not in BOXES:
            raise Malformed(N_("“%(key)s” must be one of: %(values)s."), key="box", values=", ".join(BOXES))
        return cls(body["box"])


MOVES = (Hold, Score)
