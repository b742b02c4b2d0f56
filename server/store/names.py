"""Who the players of stored games are now. A log keeps its names as typed, and renames are laid over them.

A rename holds for every game whose table did not know of it when the game began, wherever that was played.
So it follows its person through backups and merges, and the old name is free for somebody new.
"""

import json
import sqlite3
from collections.abc import Container, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from server.games.fields import Json, name_key
from server.store import decisions

key_of = lru_cache(maxsize=4096)(name_key)


@dataclass(frozen=True)
class Rename:
    id: str
    order: int
    name: str
    to: str
    merged: bool = False
    """Somebody was already called `to`."""
    game: str | None = None
    """The uid of the one game in which the seat was given away. `name` is then as the log has it."""
    undone: bool = False

    @property
    def topic(self) -> str:
        return decisions.SEAT if self.game else decisions.RENAME

    @property
    def value(self) -> Json:
        return {key: value for key, value in vars(self).items() if key != "id"}


@dataclass(frozen=True)
class Names:
    renames: tuple[Rename, ...]
    """Oldest first."""
    games: dict[int, tuple[str, str]]
    """Each game's uid, and as JSON the renames that it knew of."""

    @classmethod
    def read(cls, db: sqlite3.Connection) -> Self:
        made = decisions.on(db, decisions.RENAME) | decisions.on(db, decisions.SEAT)
        renames = [Rename(key, **value) for key, value in made.items()]
        rows = db.execute("SELECT game, uid, renames FROM identities") if renames else ()
        games = {game: (uid, known) for game, uid, known in rows}
        return cls(tuple(sorted(renames, key=lambda each: (each.order, each.id))), games)

    @property
    def in_force(self) -> list[Rename]:
        """The renames and merges that stand, without seats that were given away."""
        return [each for each in self.renames if not (each.undone or each.game)]

    def former(self, present: Container[str]) -> dict[str, list[Rename]]:
        """For the key of each name that was given up and is not `present` again: the way to its person."""
        ways: dict[str, list[Rename]] = {}
        for rename in self.in_force:
            for way in ways.values():
                if key_of(way[-1].to) == key_of(rename.name):
                    way.append(rename)
            ways[key_of(rename.name)] = [rename]
        return {key: way for key, way in ways.items() if key not in present and key != key_of(way[-1].to)}

    def of(self, game_id: int, players: Sequence[Json]) -> Sequence[Json]:
        """These players of that game, each with the `name` that they have now."""
        return self.renamed(players, *self.games[game_id]) if game_id in self.games else players

    def renamed(self, players: Sequence[Json], uid: str, known: str) -> Sequence[Json]:
        """The same for a game that is given as in `games`."""
        typed = [None if player["computer"] else key_of(player["name"]) for player in players]
        keys, now = typed.copy(), list(players)
        for rename in self.renames:
            if rename.game not in (None, uid) or not (change := _change(rename, rename.id in _ids(known))):
                continue
            old, new, among = key_of(change[0]), key_of(change[1]), typed if rename.game else keys
            if old in among:
                seat = among.index(old)
                if new == keys[seat] or new not in keys:  # nobody sits in two seats
                    keys[seat], now[seat] = new, {**players[seat], "name": change[1]}
        return now


def _change(rename: Rename, was_known: bool) -> tuple[str, str] | None:
    """Which name becomes which in a game. Undoing a rename takes along the games under the new name."""
    if rename.undone:
        return (rename.to, rename.name) if was_known and not rename.merged else None
    return None if was_known else (rename.name, rename.to)


@lru_cache(maxsize=256)
def _ids(known: str) -> frozenset[str]:
    return frozenset(json.loads(known))
