"""The keys that every game gives the public view. docs/api.md describes them."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypedDict

from server.games.players import Player, Seated


class PlayerView(TypedDict):
    id: int
    name: str
    computer: str | None
    status: str


class GameView(TypedDict):
    rules: dict[str, Any]
    turn: int | None
    winners: Sequence[int]
    actions: list[str]
    round: int


class ScoreField(NamedTuple):
    key: str
    """Of a number in each player's view."""
    title: str


def player_view(state: Seated[Player], index: int) -> PlayerView:
    player = state.players[index]
    return {"id": index, "name": player.name, "computer": player.computer, "status": player.presence}
