"""The kinds of entry in a game's log, and which of them players may ask for."""

from typing import Any

from server.dice.entries import CAMERA_ENTRIES, ENTRIES, Keep, NameDie
from server.games import GAMES
from server.games.fields import Json, not_one_of
from server.games.game import Game
from server.games.moves import Hold, Move
from server.games.refusals import N_, Illegal

# These actions are no entries. They ask the table to use the dice on the window, and not to pause.
TAKE_UP = "take_up"
HURRY = "hurry"


def entry_class(game: Game[Any], entry_type: str) -> type[Move]:
    for entry in (*ENTRIES, *game.moves):
        if entry.type == entry_type and (entry not in (Keep, NameDie) or Hold in game.moves):
            return entry
    raise Illegal(N_("This game has no move “%(type)s”."), type=entry_type)


def action_type(body: Json) -> str:
    """The type of the action a player asks for, if any game has it."""
    entries = (entry for game in GAMES.values() for entry in (*ENTRIES, *game.moves))
    types = [*{entry.type: None for entry in entries if entry not in CAMERA_ENTRIES}, TAKE_UP, HURRY]
    if (given := body.get("type")) not in types:
        raise not_one_of("type", types)
    return str(given)


def parse_action(game: Game[Any], body: Json) -> Move:
    return entry_class(game, action_type(body)).parse(body)
