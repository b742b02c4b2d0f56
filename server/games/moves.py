"""The moves that every game has. A game's log is a list of moves as JSON."""

import dataclasses
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum, auto
from typing import Any, ClassVar, Self

from server.games import fields
from server.games.fields import Faces, Json
from server.games.refusals import N_, Malformed

RULES_EDITION = 3
"""Stored with each move, as `v`. A move without it keeps the meaning that the first rules gave it."""


_ASKED_AS: dict[object, str] = {
    int: "number",
    int | None: "number",
    str: "text",
    str | None: "text",
    Faces: "faces",
}


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value


@dataclass(frozen=True)
class Move:
    type: ClassVar[str]
    personal: ClassVar[bool] = False
    """It is made by the player whose turn it is, and is never passed to another."""
    ends_turn: ClassVar[bool] = False
    """It settles what becomes of the dice that were thrown, and hands the cup on."""
    by_dice: ClassVar[bool] = False
    """Its outcome is always that of the dice, so it is not on offer while the table asks about them."""
    on_open_dice: ClassVar[bool] = False
    """It ends the turn without the hidden throw that could have followed."""
    automatic: ClassVar[bool] = False
    """The table makes it by itself, so undo takes it back together with the move before."""
    puts_right: ClassVar[bool] = False
    """It changes an earlier entry, and may be made in a game that is no longer on the table."""
    writes_round: ClassVar[bool] = False
    """It ends a round by the players' word, which an `EditRound` can change."""
    taken_back: ClassVar[str] = N_("The last move was taken back.")
    """For a personal move, it names the player."""

    _: KW_ONLY
    by_computer: bool = False
    v: int = field(default=RULES_EDITION, compare=False)
    number: int = field(default=0, compare=False)
    """Its place in the log."""

    @classmethod
    def parse(cls, body: Json) -> Self:
        """The move that a player asks for. Raises `Malformed`."""
        return cls()

    @classmethod
    def describe(cls) -> list[Json]:
        """What a form must ask for to make this move."""
        return [
            {"key": each.name, "takes": _ASKED_AS[each.type], "required": each.default is dataclasses.MISSING}
            for each in dataclasses.fields(cls)[len(dataclasses.fields(Move)) :]
            if each.type in _ASKED_AS
        ]

    @classmethod
    def from_log(cls, event: Json) -> Self:
        """A stored move, checked as it was when it was made. Raises `Malformed`."""
        values = {key: _tuples(value) for key, value in {"v": 1, **event}.items() if key != "type"}
        move = cls(**values)
        move.check_stored()
        return move

    @property
    def needs_dice(self) -> bool:
        """Whether it must wait while the table is asking which dice were kept."""
        return self.personal

    def check_stored(self) -> None:
        """Raises `Malformed` if a value could never have been stored."""

    def to_log(self) -> dict[str, Any]:
        """Keyword-only values are left out where they have their defaults."""
        values = {
            each.name: getattr(self, each.name)
            for each in dataclasses.fields(self)
            if each.name != "number" and not (each.kw_only and getattr(self, each.name) == each.default)
        }
        return {"type": self.type, **values, "v": self.v}


@dataclass(frozen=True)
class DiceMove(Move):
    faces: Faces

    @classmethod
    def parse(cls, body: Json) -> Self:
        return cls(fields.faces(body))

    def check_stored(self) -> None:
        fields.faces({"faces": list(self.faces)})


class Source(Enum):
    """How a roll is known."""

    CAMERA = auto()
    PHOTO = auto()
    TYPED = auto()
    COMPUTER = auto()
    SCREEN = auto()


@dataclass(frozen=True)
class Roll(Move):
    """A throw by whoever has the cup, as the rules are told of it. `faces` are all the dice, ascending."""

    faces: Faces = field(repr=False)
    kept: Faces | None = ()
    """Those that were not thrown; None if that is not known."""
    source: Source = Source.TYPED
    id: int = 0
    """Two rolls with the same are two looks at one throw."""
    shot: int | None = None
    """The number of its picture."""
    corrected: bool = False
    read: Faces = field(default=(), repr=False)
    """The dice that were read from that picture, and surely thrown."""
    skipped: int = 0
    """How many throws before it count, though their dice were never known."""
    concealed: bool = False
    """A downloaded backup has put ones in the place of its `faces`, which must never pass for them."""
    stayed: Faces = ()
    """The keepers that were seen to lie still through it."""
    all_thrown: bool | None = True
    """Whether no die at all was kept; None if that is not known."""
    clear: Faces = field(default=(), repr=False)
    """If one die in its picture could not be read: the others, which the picture shows first."""


@dataclass(frozen=True)
class Uncover(Move):
    """The hidden dice that the last turn was ended on; None if nobody will ever know them."""

    roll: Roll | None


@dataclass(frozen=True)
class Unread(Move):
    """Dice were thrown that are no roll, so what is in the cup is not known."""

    type = "unread"
    personal = True
    taken_back = N_("The throw of %(name)s that did not count was taken back.")

    @property
    def needs_dice(self) -> bool:
        return False


@dataclass(frozen=True)
class Hold(Move):
    """All the dice that are set aside now. Among equal faces, `positions` says which ones."""

    type = "hold"
    personal = True
    taken_back = N_("The hold of %(name)s was taken back.")
    faces: Faces
    positions: tuple[int, ...] = ()

    @classmethod
    def parse(cls, body: Json) -> Self:
        positions = body.get("positions", [])
        if not isinstance(positions, list) or not all(map(fields.is_whole, positions)):
            raise Malformed(N_("“positions” must be a list of whole numbers."))
        return cls(fields.faces(body), tuple(sorted(set(positions))))


@dataclass(frozen=True)
class Correct(DiceMove):
    """What the dice that were last shown really were; with a `seat`, the last of that player."""

    type = "correct"
    taken_back = N_("The correction was taken back.")
    seat: int | None = field(default=None, kw_only=True)

    @classmethod
    def parse(cls, body: Json) -> Self:
        return cls(fields.faces(body), seat=fields.optional_number(body, "seat"))


@dataclass(frozen=True)
class EditRound(Move):
    """Says who really lost a round that was written down. With no `seat`, it strikes the round out."""

    type = "edit"
    puts_right = True
    taken_back = N_("The change was taken back.")
    round: int
    seat: int | None

    def instead(self, before: Any, seat_then: Callable[[int], int]) -> Move | None:
        """The move that should have ended the round in the state `before`; None to strike the round out.

        `seat_then` gives the seat that a player had at that time.
        """
        raise NotImplementedError

    @staticmethod
    def parse_round_and_seat(body: Json) -> tuple[int, int | None]:
        """Only an explicit null strikes out, so that a forgotten `seat` loses nothing."""
        strikes_out = "seat" in body and body["seat"] is None
        return fields.whole_number(body, "round"), None if strikes_out else fields.whole_number(body, "seat")


@dataclass(frozen=True)
class Undo(Move):
    type = "undo"


@dataclass(frozen=True)
class Redo(Move):
    type = "redo"


@dataclass(frozen=True)
class Finish(Move):
    type = "finish"


@dataclass(frozen=True)
class Void(Move):
    """Starts the round again at no cost to anyone."""

    type = "void"
    taken_back = N_("The round is no longer void.")


@dataclass(frozen=True)
class Rename(Move):
    type = "rename"
    taken_back = N_("The new name was taken back.")
    seat: int
    name: str

    @classmethod
    def parse(cls, body: Json) -> Self:
        return cls(fields.whole_number(body, "seat"), fields.player_name(body.get("name")))


@dataclass(frozen=True)
class Join(Move):
    """A newcomer takes `seat`, or plays next `after` a seat; with neither, takes a new last seat."""

    type = "join"
    name: str
    seat: int | None = None
    after: int | None = field(default=None, kw_only=True)
    computer: str | None = field(default=None, kw_only=True)

    @classmethod
    def parse(cls, body: Json) -> Self:
        seat, after = fields.optional_number(body, "seat"), fields.optional_number(body, "after")
        name = fields.player_name(body.get("name"))
        return cls(name, seat, after=after, computer=fields.computer_level(body))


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


COMMON_MOVES = (Correct, Undo, Redo, Finish, Rename)
