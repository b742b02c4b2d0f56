"""What makes a game the same game in every copy of the database, whatever its number there."""

import hashlib
import json
import sqlite3
from collections import Counter
from typing import NamedTuple


class Identity(NamedTuple):
    """A row of the table `identities`, without the game's number."""

    uid: str
    """Shared by all copies of the game, also by those that were played on differently."""
    moment: int
    """Its place in time: when it started, or when the game before it did if the clock had gone back."""
    writers: str = "[]"
    """As JSON, a pair for each run of a table that added moves: its first move's number, and its token."""
    renames: str = "[]"
    """As JSON, the ids of the renames that were in force when its players were named."""

    def writers_of(self, moves: int) -> list[tuple[int, str]]:
        """Those of the first `moves`. One run writes one line of play, so they tell two lines apart."""
        return [(first, token) for first, token in json.loads(self.writers) if first < moves]


def derived_uid(*facts: object) -> str:
    """The same on every table that knows the same facts."""
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:32]


def read(db: sqlite3.Connection) -> dict[int, Identity]:
    """Every game's, by its number. Before format 3 a game had none, and gets one from how it began."""
    if db.execute("PRAGMA user_version").fetchone()[0] >= 3:
        rows = db.execute("SELECT * FROM identities WHERE game IN (SELECT id FROM games) ORDER BY game")
        return {game: Identity(*identity) for game, *identity in rows}
    found, moment = {}, 0
    alike: Counter[tuple[str, str, int]] = Counter()
    for game, kind, setup, started in db.execute("SELECT id, kind, setup, started FROM games ORDER BY id"):
        alike[kind, setup, started] += 1
        moment = max(moment, started)
        found[game] = Identity(derived_uid(kind, setup, started, alike[kind, setup, started]), moment)
    return found


def uids(identities: dict[int, Identity]) -> dict[int, str]:
    return {game: identity.uid for game, identity in identities.items()}


def write(db: sqlite3.Connection, identities: dict[int, Identity]) -> None:
    rows = [(game, *identity) for game, identity in identities.items()]
    db.executemany("REPLACE INTO main.identities VALUES (?, ?, ?, ?, ?)", rows)


def note_writer(db: sqlite3.Connection, game: int, number: int, token: str) -> None:
    """Notes who writes the move with this number, if another run wrote the last."""
    db.execute(
        "UPDATE identities SET writers = json_insert(writers, '$[#]', json_array(:number, :token))"
        " WHERE game = :game AND json_extract(writers, '$[#-1][1]') IS NOT :token",
        {"game": game, "number": number, "token": token},
    )
