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
from server.store import decisions, doubles, paper, schema
from server.store.errors import DamagedError, explained
from server.store.files import DATABASE
from server.store.health import damage_explained
from server.store.names import Names

LAST_ID = 2**63 - 1
BATCH = 100
# Whole accounts are large, and many at once would keep a move waiting.
_FULL_BATCH = 4
_IN_ORDER = "identities CROSS JOIN games ON id = game"


@dataclass(frozen=True)
class StoredGame:
    """`started` is Unix time by a clock that may be wrong."""

    id: int
    kind: str
    setup: Json
    started: int
    finished: bool
    events: tuple[Json, ...]
    discarded: bool = False

    @property
    def is_from_paper(self) -> bool:
        """Whether it is only a result, with no moves."""
        return "paper" in self.setup


@dataclass(frozen=True)
class Summary:
    """What has been worked out from a game's events. `brief` is small enough to read for all games."""

    brief: Json
    full: Json


Summarise: TypeAlias = Callable[[StoredGame], Summary]


class Archive:
    def __init__(self, data_dir: Path) -> None:
        self.data_dir = data_dir
        self.path = data_dir / DATABASE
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

        With `before`, it begins after that game. Discarded games are left out, or with `discarded` are the
        only ones.
        """
        which = "id IN discarded" if discarded else "id NOT IN discarded"
        which += " AND NOT finished" if only_unfinished else ""
        for ids in self._batches(which, before, _FULL_BATCH if full else BATCH):
            yield from self.summaries_of(ids, summarise, edition, full=full)

    def finished(self) -> list[tuple[int, int]]:
        """The id and the number of moves of each finished game that is not discarded, oldest first."""
        with self._snapshot() as db:
            which = "finished AND id NOT IN discarded"
            return db.execute(
                f"SELECT id, length FROM {_IN_ORDER} WHERE {which} ORDER BY moment, game"
            ).fetchall()

    def names(self) -> Names:
        with self._snapshot() as db:
            return Names.read(db)

    def uid(self, game_id: int) -> str:
        with self._snapshot() as db:
            return str(db.execute("SELECT uid FROM identities WHERE game = ?", (game_id,)).fetchone()[0])

    def decided(self, topic: str) -> dict[str, Any]:
        with self._snapshot() as db:
            return decisions.on(db, topic)

    def decided_at(self, *topics: str) -> dict[str, int]:
        with self._snapshot() as db:
            return decisions.stamps(db, *topics)

    def originals(self) -> dict[int, str]:
        """Each game's uid, or for a result from an export that of the game itself."""
        with self._snapshot() as db:
            return doubles.originals(db)

    def withdrawn(self) -> set[int]:
        """The games whose import was undone."""
        with self._snapshot() as db:
            query = "SELECT game FROM identities WHERE uid IN (SELECT value FROM json_each(?))"
            return {game for (game,) in db.execute(query, (json.dumps(list(paper.withdrawn_uids(db))),))}

    def superseded(self) -> dict[int, int]:
        """For each version or imported double of a game that another counts for: the id of that other."""
        with self._snapshot() as db:
            counting = dict(db.execute("SELECT uid, game FROM identities WHERE game NOT IN discarded"))
            left_out = dict(
                db.execute("SELECT game, uid FROM identities WHERE game IN discarded AND uid != ''")
            )
            uids = left_out | doubles.giving_way(db)
            return {game: counting[uid] for game, uid in uids.items() if uid in counting}

    def _batches(self, which: str, before: int = LAST_ID, size: int = BATCH) -> Iterator[list[int]]:
        """No snapshot stays open between batches, so a slow consumer costs the writer nothing."""
        start = "SELECT moment, game FROM identities WHERE game >= ? ORDER BY game LIMIT 1"
        batch = (
            f"SELECT id FROM {_IN_ORDER} WHERE (moment, game) < (?, ?) AND {which}"
            f" ORDER BY moment DESC, game DESC LIMIT {size}"
        )
        while True:
            with self._snapshot() as db:
                bound = db.execute(start, (before,)).fetchone() or (LAST_ID, LAST_ID)
                ids = [game_id for (game_id,) in db.execute(batch, bound)]
            if not ids:
                return
            yield ids
            before = ids[-1]

    def summaries_of(self, ids: list[int], summarise: Summarise, edition: int, *, full: bool) -> list[Json]:
        """The same for at most `BATCH` games, in the order of `ids`."""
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

    def _cached(self, query: str, *values: object) -> list[Any]:
        """Rows of a cache. A damaged cache is as good as an empty one."""
        with self._snapshot() as db, suppress(DamagedError), damage_explained():
            return db.execute(query, values).fetchall()
        return []

    def _file_summaries(self, summaries: list[tuple[StoredGame, Summary]], edition: int) -> None:
        """Only the writer can keep them."""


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
