"""A game of Yacht at one moment."""

from dataclasses import dataclass, replace
from typing import Any

from server.games.fields import Faces, Json
from server.games.game import best
from server.games.moves import Throw
from server.games.yacht.boxes import BOXES

THROWS = 3


@dataclass(frozen=True, slots=True)
class Rules:
    long_straight: int


@dataclass(frozen=True, slots=True)
class Player:
    name: str
    boxes: tuple[int | None, ...] = (None,) * len(BOXES)
    """Points in the order of `BOXES`; None where open."""

    @property
    def total(self) -> int:
        return sum(points or 0 for points in self.boxes)

    @property
    def open_boxes(self) -> tuple[str, ...]:
        return tuple(box for box, points in zip(BOXES, self.boxes, strict=True) if points is None)


@dataclass(frozen=True, slots=True)
class Entry:
    """Dice written into a box."""

    seat: int
    box: str
    points: int
    dice: Faces


@dataclass(frozen=True, slots=True)
class State:
    rules: Rules
    players: tuple[Player, ...]
    turn: int = 0
    round: int = 1
    throws: int = 0
    dice: Faces = ()
    """Ascending; empty before a turn's first throw."""
    held_positions: tuple[int, ...] = ()
    last_throw: Throw | None = None
    """It outlasts its turn, since it can still be corrected."""
    entry: Entry | None = None
    """The latest score."""
    winners: tuple[int, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def rematch(self) -> tuple[str, ...]:
        return self.names

    @property
    def held(self) -> Faces:
        return tuple(self.dice[position] for position in self.held_positions)

    def with_player(self, seat: int, **changes: Any) -> "State":
        changed = replace(self.players[seat], **changes)
        return replace(self, players=(*self.players[:seat], changed, *self.players[seat + 1 :]))

    def cleared(self) -> "State":
        return replace(self, throws=0, dice=(), held_positions=())

    def finished(self) -> "State":
        totals = {seat: player.total for seat, player in enumerate(self.players)}
        return replace(self.cleared(), winners=best(totals))


def start(names: tuple[str, ...], house_rules: Json) -> State:
    return State(Rules(**house_rules), tuple(map(Player, names)))
