"""What the table needs to know about a game, whichever it is."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeAlias, TypeVar

from server.games import fields
from server.games.fields import Faces, Json
from server.games.house_rules import HouseRule, settle
from server.games.moves import Move
from server.games.refusals import N_, Illegal, Malformed


class State(Protocol):
    @property
    def names(self) -> tuple[str, ...]:
        """Everyone who has played, in the order they joined."""

    @property
    def winners(self) -> tuple[int, ...]:
        """Indexes into `names`; empty until the game is over."""

    @property
    def rematch(self) -> tuple[str, ...]:
        """Who would play again, in seat order."""


S = TypeVar("S", bound=State)

Keys: TypeAlias = tuple[str, ...]
"""Panel buttons pressed so far towards one move."""


@dataclass(frozen=True)
class Game(Generic[S]):
    kind: str
    title: str
    min_players: int
    max_players: int
    house_rules: tuple[HouseRule, ...]
    moves: tuple[type[Move], ...]
    secret: bool
    """Whether throws are hidden from the players."""

    start: Callable[[tuple[str, ...], Json], S]
    play: Callable[[S, Move], S]
    """The state after a move. Raises a `Refusal`."""

    amend: Callable[[S, Move, Faces], Move | None]
    """If this move, made in this state, showed dice: the same move with other faces.

    It is asked first about the correction itself, in case the game is waiting for faces.
    """

    view: Callable[[S], dict[str, Any]]
    """All that may be known of the game. `actions` lists the moves that are legal now."""

    press: Callable[[S, Keys], Move | Keys]
    """What these presses mean: a move, or the presses to remember. Raises a `Refusal`."""

    dice_to_throw: Callable[[S], frozenset[int]]
    """How many dice the camera may find in the next throw; empty when it should not look."""

    def parse_players(self, given: object) -> tuple[str, ...]:
        if not isinstance(given, list):
            raise Malformed(N_("“players” must be a list of names."))
        if not self.min_players <= len(given) <= self.max_players:
            raise Malformed(
                N_("This game is for %(least)s to %(most)s players."),
                least=self.min_players,
                most=self.max_players,
            )
        names = tuple(map(fields.player_name, given))
        for seat, name in enumerate(names):
            fields.require_new_name(name, names[:seat])
        return names

    def parse_rules(self, given: object) -> dict[str, Any]:
        return settle(self.house_rules, {} if given is None else given)

    def move_class(self, move_type: str) -> type[Move]:
        for move in self.moves:
            if move.type == move_type:
                return move
        raise Illegal(N_("This game has no move “%(type)s”."), type=move_type)

    def describe(self) -> Json:
        return {
            "kind": self.kind,
            "title": self.title,
            "min_players": self.min_players,
            "max_players": self.max_players,
            "max_name_length": fields.MAX_NAME_LENGTH,
            "rules": [rule.describe() for rule in self.house_rules],
        }


def require_seat(seat: int, seats: int) -> None:
    if not 0 <= seat < seats:
        raise Malformed(N_("“seat” must be from 0 to %(last)s."), last=seats - 1)


def game_over() -> Illegal:
    return Illegal(N_("The game is over. Undo, or start a new one."))


def best(scores: dict[int, int]) -> tuple[int, ...]:
    """The players who share the highest score."""
    highest = max(scores.values())
    return tuple(player for player, score in scores.items() if score == highest)
