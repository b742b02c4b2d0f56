"""Reading stored games, from any thread or process, while the table plays on."""

import json
import sqlite3
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from server.games.fields import Json
from server.store import schema
from server.store.errors import DamagedError, explained
from server.store.files import DATABASE
from server.store.health import damage_explained

LAST_ID = 2**63 - 1
BATCH = 100


@dataclass(frozen=True)
class StoredGame:
    """`started` is Unix time by a clock that may be wrong; `id` gives the true order."""

    id: int
    kind: str
    setup: Json
    started: int
    finished: bool
    events: tuple[Json, ...]
    discarded: bool = False


@dataclass(frozen=True)
class Summary:
    """What has been worked out from a game's events. `brief` is small enough to read for all games."""

    brief: Json
    full: Json


Summarise: TypeAlias = Callable[[StoredGame], Summary]
Add: TypeAlias = Callable[[dict[str, Any], Json], None]


class Archive:
    def __init__(self, data_dir: Path) -> None:
        self.data_dir = data_dir
        self.path = data_dir / DATABASE
        self._adding_up = threading.Lock()
        self._summarising = threading.Lock()  # so that no two threads replay the same game

    @contextmanager
    def _snapshot(self) -> Iterator[sqlite3.Connection]:
        with explained(), closing(schema.connect(self.path, "ro")) as db:
            db.text_factory = partial(str, encoding="utf-8", errors="replace")
            db.execute("BEGIN")
            schema.read_as_current(db)
            yield db

    def game(self, game_id: int) -> StoredGame | None:
        with self._snapshot() as db:
            return _load(db, game_id) if 0 < game_id <= LAST_ID else None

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

    def games(self) -> Iterator[StoredGame]:
        """Every game, newest first."""
        for ids in self._batches("TRUE"):
            yield from filter(None, map(self.game, ids))

    def summaries(
        self,
        summarise: Summarise,
        edition: int,
        *,
        full: bool = False,
        before: int = LAST_ID,
        discarded: bool = False,
        only_unfinished: bool = False,
    ) -> Iterator[Json]:
        """Every game's summary, newest first, worked out only where `edition` is not on file.

        Discarded games are left out, or with `discarded` are the only ones.
        """
        which = "id IN discarded" if discarded else "id NOT IN discarded"
        for ids in self._batches(f"{which} AND NOT finished" if only_unfinished else which, before):
            yield from self._summaries_of(ids, summarise, edition, full=full)

    def totals(self, summarise: Summarise, edition: int, add: Add) -> dict[str, Any]:
        """What `add` makes of an empty object and the brief of each finished game, oldest first.

        It goes on from the last totals on file that no changed game is part of, and puts the new ones there.
        """
        with self._adding_up:
            changes = self._changes()
            up_to, totals = self._filed_totals(edition)
            while ids := self._finished_after(up_to):
                for brief in self._summaries_of(ids, summarise, edition, full=False):
                    add(totals, brief)
                up_to = ids[-1]
                self._file_totals(totals, up_to, edition, changes)
            return totals

    def _batches(self, which: str, before: int = LAST_ID) -> Iterator[list[int]]:
        """No snapshot stays open between batches, so a slow consumer costs the writer nothing."""
        while ids := self._ids(f"id < ? AND {which} ORDER BY id DESC", before):
            yield ids
            before = ids[-1]

    def _finished_after(self, game_id: int) -> list[int]:
        return self._ids("id > ? AND finished AND id NOT IN discarded ORDER BY id", game_id)

    def _ids(self, which: str, bound: int) -> list[int]:
        with self._snapshot() as db:
            rows = db.execute(f"SELECT id FROM games WHERE {which} LIMIT {BATCH}", (bound,))
            return [game_id for (game_id,) in rows]

    def _summaries_of(self, ids: list[int], summarise: Summarise, edition: int, *, full: bool) -> list[Json]:
        query = (
            f"SELECT game, {'full_zlib' if full else 'brief'} FROM summaries"
            " WHERE edition = ? AND game IN (SELECT value FROM json_each(?))"
        )
        with self._summarising:
            found = {game: _decode(body) for game, body in self._cached(query, edition, json.dumps(ids))}
            fresh = []
            for game_id in ids:
                if found.get(game_id) is None and (game := self.game(game_id)):
                    summary = summarise(game)
                    fresh.append((game, summary))
                    found[game_id] = summary.full if full else summary.brief
            if fresh:
                self._file_summaries(fresh, edition)
        return [summary for summary in map(found.get, ids) if summary is not None]

    def _filed_totals(self, edition: int) -> tuple[int, dict[str, Any]]:
        query = "SELECT up_to, body_zlib FROM totals WHERE edition = ? ORDER BY up_to DESC LIMIT 1"
        for up_to, body in self._cached(query, edition):
            if (totals := _decode(body)) is not None:
                return up_to, dict(totals)
        return 0, {}

    def _cached(self, query: str, *values: object) -> list[Any]:
        """Rows of a cache. A damaged cache is as good as an empty one."""
        with self._snapshot() as db, suppress(DamagedError), damage_explained():
            return db.execute(query, values).fetchall()
        return []

    def _file_summaries(self, summaries: list[tuple[StoredGame, Summary]], edition: int) -> None:
        """Only the writer can keep them."""

    def _changes(self) -> int:
        """How often totals have gone stale. Only the writer knows."""
        return 0

    def _file_totals(self, totals: Json, up_to: int, edition: int, changes: int) -> None:
        """Only the writer can keep them."""


def encode(value: Json) -> str:
    return json.dumps(value, separators=(",", ":"))


def _decode(body: object) -> Json | None:
    """What a cache holds, or None if that is damaged."""
    try:
        value = json.loads(zlib.decompress(body) if isinstance(body, bytes) else str(body))
    except (ValueError, zlib.error):
        return None
    return value if isinstance(value, dict) else None


def _load(db: sqlite3.Connection, game_id: int) -> StoredGame | None:
    row = db.execute(
        "SELECT kind, setup, started, finished, id IN discarded FROM games WHERE id = ?", (game_id,)
    ).fetchone()
    if row is None:
        return None
    kind, setup, started, finished, discarded = row
    bodies = db.execute("SELECT body FROM events WHERE game = ? ORDER BY number", (game_id,))
    # One long array parses several times faster than many small objects.
    events = json.loads(f"[{','.join(body for (body,) in bodies)}]")
    return StoredGame(
        game_id, kind, json.loads(setup), started, bool(finished), tuple(events), bool(discarded)
    )
