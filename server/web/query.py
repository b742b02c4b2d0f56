"""What the routes of the records are asked for, checked."""

import re

from flask import request

from server.games import find_game
from server.games.fields import Json, computer_level, not_one_of, player_name
from server.games.refusals import N_, Malformed
from server.records.periods import Period
from server.store import Archive, StoredGame
from server.web.access import Missing


def stored_game(archive: Archive, game_id: int) -> StoredGame:
    if stored := archive.game(game_id):
        return stored
    raise Missing(N_("There is no game %(id)s."), id=game_id)


def number(key: str, *, default: int, most: int) -> int:
    given = request.args.get(key) or str(default)
    if not re.fullmatch("[0-9]{1,19}", given) or not 1 <= int(given) <= most:
        raise Malformed(N_("“%(key)s” must be a whole number from 1 to %(most)s."), key=key, most=most)
    return int(given)


def flag(key: str) -> bool:
    given = request.args.get(key, "0")
    if given not in ("0", "1"):
        raise not_one_of(key, "01")
    return given == "1"


def kind() -> str | None:
    return find_game(asked).kind if (asked := request.args.get("kind")) else None


def player() -> Json:
    level = computer_level({"computer": request.args.get("computer") or None})
    return {"name": player_name(request.args.get("player", "")), "computer": level}


def period() -> Period:
    return Period.parse(request.args)
