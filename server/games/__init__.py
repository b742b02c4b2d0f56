"""The rules of each game, as pure functions. A game is registered once, in `GAMES`."""

from typing import Any

from server.games import farkle, kocka_bas, schocken, yacht
from server.games.fields import not_one_of
from server.games.game import Game

GAMES: dict[str, Game[Any]] = {
    game.kind: game
    for game in (kocka_bas.GAME, yacht.GAME, yacht.YAHTZEE, yacht.YATZY, farkle.GAME, schocken.GAME)
}


def find_game(kind: object) -> Game[Any]:
    if not isinstance(kind, str) or kind not in GAMES:
        raise not_one_of("kind", GAMES)
    return GAMES[kind]
