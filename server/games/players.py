"""The players of any game, and whose move it is."""

from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from server.games.fields import Faces


class AnyPlayer(Protocol):
    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    def name(self) -> str: ...

    @property
    def computer(self) -> str | None:
        """A computer's level; None for a person."""


P = TypeVar("P", bound=AnyPlayer)


@dataclass(frozen=True)
class Actor:
    """Whoever must make the next personal move."""

    player: int
    name: str
    computer: str | None
    seat: int = field(compare=False)
    dice: Faces | None = field(default=None, compare=False, repr=False)
    """What a computer has thrown for itself in this turn."""


class Seated(Generic[P]):
    """What a game's state can say of its `players`."""

    __slots__ = ()
    players: tuple[P, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    def as_actor(self, player: int, seat: int, dice: Faces | None) -> Actor:
        name, computer = self.players[player].name, self.players[player].computer
        return Actor(player, name, computer, seat, dice if computer else None)

    def with_player(self, player: int, **changes: Any) -> Self:
        changed = replace(self.players[player], **changes)
        players = (*self.players[:player], changed, *self.players[player + 1 :])
        return replace(self, players=players)  # type: ignore[type-var]
