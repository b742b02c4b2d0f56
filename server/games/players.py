"""The players of any game, where they sit, and whose move it is.

A player is an index into a state's `players`, which never changes. Seats move when someone joins.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Generic, Self, TypeVar

from server.games.fields import Faces, require_new_name
from server.games.moves import Join, Leave, Rename, SeatMove, SitIn
from server.games.refusals import N_, Illegal, Malformed


class Presence(StrEnum):
    PLAYING = "playing"
    SITTING_OUT = "sitting_out"
    LEFT = "left"


@dataclass(frozen=True, slots=True)
class Player:
    """Each game's own players add their score."""

    name: str
    computer: str | None = field(default=None, kw_only=True)
    """A computer's level; None for a person."""
    presence: Presence = field(default=Presence.PLAYING, kw_only=True)


P = TypeVar("P", bound=Player, covariant=True)


@dataclass(frozen=True)
class Actor:
    """Whoever must make the next personal move."""

    player: int
    name: str
    computer: str | None
    seat: int = field(compare=False)
    dice: Faces | None = field(default=None, compare=False, repr=False)
    """What a computer has thrown for itself in this turn."""


@dataclass(frozen=True, slots=True)
class Seated(Generic[P]):
    """What every game's state has."""

    rules: Any
    """The house rules, as a dataclass."""
    players: tuple[P, ...]
    seating: tuple[int, ...]
    """The player in each seat."""
    turn: int = 0
    over: bool = False
    winners: tuple[int, ...] = ()
    """Empty until the game is over, and after one with no result."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    def player_at(self, seat: int) -> int:
        _require_seat(seat, len(self.seating))
        return self.seating[seat]

    def seated_from(self, player: int) -> tuple[int, ...]:
        """Everyone, towards rising seats, beginning with this player."""
        seat = self.seating.index(player)
        return self.seating[seat:] + self.seating[:seat]

    def mover(self, move: SeatMove) -> int:
        """The player who comes or goes by this move, if they have not already."""
        index = self.player_at(move.seat)
        player = self.players[index]
        if isinstance(move, SitIn) and player.presence is Presence.PLAYING:
            raise Illegal(N_("%(name)s is already at the table."), name=player.name)
        if isinstance(move, Leave) and player.presence is Presence.LEFT:
            raise Illegal(N_("%(name)s has already left."), name=player.name)
        return index

    def as_actor(self, player: int, dice: Faces | None) -> Actor:
        name, computer = self.players[player].name, self.players[player].computer
        return Actor(player, name, computer, self.seating.index(player), dice if computer else None)

    def opened_by(self, player: int) -> Self:
        """This new game, with the first turn given to that player."""
        return replace(self, turn=player)

    def with_player(self, player: int, **changes: Any) -> Self:
        changed = replace(self.players[player], **changes)
        return replace(self, players=(*self.players[:player], changed, *self.players[player + 1 :]))

    def renamed(self, move: Rename) -> Self:
        player = self.player_at(move.seat)
        require_new_name(move.name, self.names[:player] + self.names[player + 1 :])
        return self.with_player(player, name=move.name)

    def joined(self, move: Join, newcomer: Any, most: int, direction: int = 1) -> Self:
        count = len(self.players)
        if count == most:
            raise Illegal(N_("All %(most)s seats are taken."), most=most)
        seat = count if move.seat is None else move.seat
        if move.after is not None:
            _require_seat(move.after, count)
            seat = move.after + (direction > 0)
        _require_seat(seat, count + 1)
        require_new_name(move.name, self.names)
        seating = (*self.seating[:seat], count, *self.seating[seat:])
        return replace(self, players=(*self.players, newcomer), seating=seating)


def _require_seat(seat: int, seats: int) -> None:
    if not 0 <= seat < seats:
        raise Malformed(N_("“seat” must be from 0 to %(last)s."), last=seats - 1)
