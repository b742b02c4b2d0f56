"""What each kind of game tells the records."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from server.games.history import History

Json: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Account:
    """All that may be known of one game. Players are in seat order."""

    scored_in: str
    players: list[Json]
    """Each with `name`, `score`, `place`, and figures that are the game's own."""
    faces: list[int]
    """The dice that may be counted towards fairness."""
    play: Json
    """The course of the game, for the export."""


@dataclass(frozen=True)
class Recorder:
    account: Callable[[History[Any]], Account]
    afterword: Callable[[History[Any]], Json]
    """What a game's own page adds to its account."""
    add_to_standing: Callable[[Json, Json], None]
    """Updates a player's row in the standings with their entry in one more finished game."""
    columns: tuple[str, ...]
    """The players' own figures, as columns of a spreadsheet."""


def places(merits: Sequence[Any]) -> list[int]:
    """1 for the highest; equals share a place."""
    return [1 + sum(other > merit for other in merits) for merit in merits]
