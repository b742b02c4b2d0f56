"""The rules of each game, as pure functions. A new game is a module with a `GAME`, listed here."""

from collections.abc import Iterable
from typing import Any

from server.games import kocka_bas, yacht
from server.games.fields import Json
from server.games.game import Game
from server.games.history import History
from server.games.moves import Move, Unread
from server.games.refusals import N_, Malformed

GAMES: dict[str, Game[Any]] = {game.kind: game for game in (kocka_bas.GAME, yacht.GAME)}

_ACTIONS = {move.type: None for game in GAMES.values() for move in game.moves if move is not Unread}


def find_game(kind: object) -> Game[Any]:
    if not isinstance(kind, str) or kind not in GAMES:
        raise Malformed(N_("“%(key)s” must be one of: %(values)s."), key="kind", values=", ".join(GAMES))
    return GAMES[kind]


def action_type(body: Json) -> str:
    """The type of the move a player asks for, if any game has it."""
    given = body.get("type")
    if not isinstance(given, str) or given not in _ACTIONS:
        raise Malformed(N_("“%(key)s” must be one of: %(values)s."), key="type", values=", ".join(_ACTIONS))
    return given


def parse_action(game: Game[Any], body: Json) -> Move:
    return game.move_class(action_type(body)).parse(body)


def replay(kind: str, players: Iterable[str], rules: Json, log: Iterable[Json] = ()) -> History[Any]:
    """The history of a stored game."""
    return History.replay(GAMES[kind], players, rules, log)
