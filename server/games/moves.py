"""The moves that every game has. A game's log is a list of moves as JSON."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

from server.games import fields
from server.games.fields import Faces, Json


@dataclass(frozen=True)
class Move:
    type: ClassVar[str]

    @classmethod
    def parse(cls, body: Json) -> Self:
        """The move that a player asks for. Raises `Malformed`."""
        return cls()

    @classmethod
    def from_log(cls, event: Json) -> Self:
        values = {key: tuple(value) if isinstance(value, list) else value for key, value in event.items()}
        del values["type"]
        return cls(**values)

    def to_log(self) -> dict[str, Any]:
        return {"type": self.type, **vars(self)}


@dataclass(frozen=True)
class Throw(Move):
    """`shot` numbers the camera's picture of the throw. A typed one has none."""

    type = "throw"
    faces: Faces
    shot: int | None = None
    corrected: bool = False

    @classmethod
    def parse(cls, body: Json) -> Self:
        return cls(fields.faces(body))


@dataclass(frozen=True)
class Unread(Move):
    """The camera saw a throw and could not read it, so its earlier reading no longer holds."""

    type = "unread"


@dataclass(frozen=True)
class Correct(Move):
    """What the dice that were last shown really were."""

    type = "correct"
    faces: Faces

    @classmethod
    def parse(cls, body: Json) -> Self:
        return cls(fields.faces(body))


@dataclass(frozen=True)
class Undo(Move):
    type = "undo"


@dataclass(frozen=True)
class Finish(Move):
    type = "finish"


@dataclass(frozen=True)
class Rename(Move):
    type = "rename"
    seat: int
    name: str

    @classmethod
    def parse(cls, body: Json) -> Self:
        return cls(fields.whole_number(body, "seat"), fields.player_name(body.get("name")))


COMMON_MOVES = (Throw, Unread, Correct, Undo, Finish, Rename)
