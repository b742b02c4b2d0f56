"""Solutions for tests, made once in a run."""

from functools import cache

from server.coach.cache import load_or_solve
from server.games import GAMES
from server.games.advice import NO_SOLUTION


def house_rules(kind, **chosen):
    game = GAMES[kind]
    return game.start(("",) * game.min_players, game.parse_rules(chosen)).rules


@cache
def solution(kind, **chosen):
    if GAMES[kind].advisor is None:
        return NO_SOLUTION
    return load_or_solve(GAMES[kind].advisor, house_rules(kind, **chosen), lambda _share: None)
