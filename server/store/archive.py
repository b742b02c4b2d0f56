"""Reading stored games, from any thread or process, while the table plays on."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from server.store import schema
from server.store.errors import explained
from server.store.files import DATABASE

Json = dict[str, Any]


@dataclass(frozen=True)
class StoredGame:
    """`started` is Unix time by a clock that may be wrong; `id` gives the true order."""

    id: int
    kind: str
    setup: Json
    started: int
    finished: bool
    events: tuple[Json, ...]


class Archive:
    def __init__(self, data_dir: Path) -> None:
        self.data_dir = data_dir
        self.path = data_dir / DATABASE

    @contextmanager
    def _snapshot(self) -> Iterator[sqlite3.Connection]:
        with explained(), closing(schema.connect(self.path, "ro")) as db:
            db.execute("BEGIN")
            yield db

    def game(self, game_id: int) -> StoredGame | None:
        with self._snapshot() as db:
            return _load(db, game_id) if game_id.bit_length() < 64 else None

    def current(self) -> StoredGame | None:
        with self._snapshot() as db:
            (game_id,) = db.execute("SELECT current_game FROM the_table").fetchone()
            return None if game_id is None else _load(db, game_id)

    def picture(self, game_id: int, number: int) -> bytes | None:
        """The JPEG stored with an event. The caller decides whether it may be shown."""
        with self._snapshot() as db:
            row = db.execute(
                "SELECT jpeg FROM pictures WHERE game = ? AND number = ?", (game_id, number)
            ).fetchone()
        return row[0] if row else None


def _load(db: sqlite3.Connection, game_id: int) -> StoredGame | None:
    row = db.execute("SELECT kind, setup, started, finished FROM games WHERE id = ?", (game_id,)).fetchone()
    if row is None:
        return None
    kind, setup, started, finished = row
    bodies = db.execute("SELECT body FROM events WHERE game = ? ORDER BY number", (game_id,))
    # One long array parses several times faster than many small objects.
    events = json.loads(f"[{','.join(body for (body,) in bodies)}]")
    return StoredGame(game_id, kind, json.loads(setup), started, bool(finished), tuple(events))
