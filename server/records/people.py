"""Players across games. One name is one person, however it was typed, and is spelt as it last was.

A computer player is never a person, whatever it is called.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import islice
from typing import Any

from server.games.fields import Json
from server.store.names import key_of

REGULARS = 48
RECENT_GAMES = 100


def identity(player: Json) -> str:
    """What all of one player's entries share."""
    key = key_of(player["name"])
    return f"{key}\n{player['computer']}" if player["computer"] else key


def took_part(player: Json, game: Json) -> bool:
    return identity(player) in map(identity, game["players"])


def regulars(games: Iterable[Json]) -> Json:
    """Who has played most lately, and each kind's or preset's last line-up. Takes the newest game first."""
    spelling: dict[str, str] = {}
    played: Counter[str] = Counter()
    last: dict[str, Any] = {}
    for game in islice(games, RECENT_GAMES):
        if not game["on_paper"]:
            line_up = {"players": list(map(_as_entered, game["players"])), "rules": game["rules"]}
            last.setdefault(game["preset"] or game["kind"], line_up)
        people = (player for player in game["players"] if not player["computer"])
        played.update(spelling.setdefault(identity(person), person["name"]) for person in people)
    return {"names": [name for name, _ in played.most_common(REGULARS)], "last": last, "recent": list(last)}


def _as_entered(player: Json) -> object:
    """In the form that starts a game."""
    return {"name": player["name"], "computer": player["computer"]} if player["computer"] else player["name"]
