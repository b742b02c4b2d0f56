"""The one writer of the event log."""

import json
import secrets
import sqlite3
import threading
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Self, TypeVar

from server.games.fields import Json
from server.games.refusals import N_, Illegal
from server.store import decisions, doubles, identities, losses, schema, versions
from server.store.archive import Archive, StoredGame, Summary
from server.store.decisions import encode
from server.store.errors import Closing, DamagedError, StoreError, explained
from server.store.files import locked
from server.store.housekeeper import Housekeeper
from server.store.paper import NOT_PAPER
from server.store.saved_rules import SavedRules

T = TypeVar("T")

KEPT_PICTURES = 1000
# Versions are reserved in blocks, so that most changes of the view need no write.
VERSION_BLOCK = 1000


class Store(Archive):
    """Each change is one commit, on the disk before the call returns, or raises `StoreError`."""

    def __init__(
        self,
        data_dir: Path,
        *,
        wall_clock: Callable[[], float] = time.time,
        after_game: "Callable[[Store], object]" = lambda _: None,
    ) -> None:
        """`after_game` is called on another thread once games have finished."""
        super().__init__(data_dir)
        self.wall_clock = wall_clock
        self._token = secrets.token_hex(6)
        self._after_game = after_game
        self._writing = threading.RLock()
        self._closing = False
        self._results_changed = self._rewritten = 0
        self.saved_rules = SavedRules(self._snapshot, self._transaction)
        with explained(), ExitStack() as resources:
            resources.enter_context(locked(data_dir))
            self._keeper = resources.enter_context(closing(Housekeeper(data_dir)))
            self._keeper.prepare()
            self._db = resources.enter_context(closing(schema.connect(self.path, "rw")))
            self._db.execute("PRAGMA journal_mode=WAL")
            self._db.execute("PRAGMA synchronous=FULL")
            # Each commit goes on into the main file, so that losing the -wal file loses next to nothing.
            self._db.execute("PRAGMA wal_autocheckpoint=1")
            with self._transaction() as db:
                schema.upgrade(db)
            key, ceiling = self._db.execute("SELECT key, version_ceiling FROM the_table").fetchone()
            self.key: str = key
            self._version: int = ceiling
            self._reserve_versions()
            self._resources = resources.pop_all()

    @property
    def notice(self) -> StoreError | None:
        """Trouble that the players should hear of although they can play on."""
        return self._keeper.notice

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Waits for a backup that is under way."""
        self._closing = True
        self._keeper.close()
        with self._writing:
            self._resources.close()

    def catch_up(self) -> None:
        """Does the work that follows a game now, in the background."""
        self._keeper.in_background(lambda: self._after_game(self))

    def has_game_of(self, kinds: Sequence[str]) -> bool:
        with self._snapshot() as db:
            query = "SELECT 1 FROM games WHERE kind IN (SELECT value FROM json_each(?))"
            return db.execute(query, (json.dumps(kinds),)).fetchone() is not None

    def latest_setup(self, kind: str) -> Json | None:
        with self._snapshot() as db:
            found = db.execute(
                f"SELECT setup FROM identities CROSS JOIN games ON id = game WHERE kind = ? AND {NOT_PAPER}"
                " ORDER BY moment DESC, game DESC",
                (kind,),
            ).fetchone()
        return json.loads(found[0]) if found else None

    def start_game(self, kind: str, setup: Json) -> StoredGame:
        """Stores a new game and makes it the current one."""
        started = int(self.wall_clock())
        with self._transaction() as db:
            (game_id,) = db.execute(
                "INSERT INTO games (kind, setup, started) VALUES (?, ?, ?) RETURNING id",
                (kind, encode(setup), started),
            ).fetchone()
            db.execute("UPDATE the_table SET current_game = ?", (game_id,))
        losses.note_saved(self.data_dir, game_id, 0)
        self._keeper.game_started()
        return StoredGame(game_id, kind, setup, started, finished=False, events=())

    def set_current(self, game_id: int | None) -> None:
        with self._transaction() as db:
            db.execute("UPDATE the_table SET current_game = ?", (game_id,))

    def set_discarded(self, game_id: int, discarded: bool) -> None:
        """Leaves a game out of the records, or brings it back. Its log stays as it is."""
        with self._transaction() as db:
            self._results_changed += 1
            is_from_paper, now = doubles.is_from_paper(db, game_id), int(self.wall_clock())
            if is_from_paper and discarded:
                doubles.discard_other_spellings(db, game_id, now)
            versions.set_discarded(db, game_id, discarded, now)
            if is_from_paper:
                if not discarded and doubles.is_exported(db, game_id) and game_id in doubles.giving_way(db):
                    message = N_(
                        "This is an imported copy of a game that the table has, so it cannot count too."
                    )
                    raise Illegal(message)
                doubles.settle(db)

    def decide(self, topic: str, key: str, value: Json | None) -> None:
        """Stores a rename or a season. A `value` of None withdraws it."""
        with self._transaction() as db:
            self._results_changed += 1
            decisions.make(db, topic, key, value, int(self.wall_clock()))
            if topic != decisions.SEASON:
                doubles.settle(db)

    def take_in(self, step: Callable[[sqlite3.Connection], T], *, rewrites: bool) -> T:
        """Runs one step of an import, or of a merge, which `rewrites` games that are there."""
        with self._transaction() as db:
            self._results_changed += 1
            self._rewritten += rewrites
            return step(db)

    def back_up_soon(self) -> None:
        self._keeper.back_up_soon(first=lambda: self._after_game(self))

    def after_merge(self) -> None:
        self.back_up_soon()
        self._keeper.games_restored()

    def revision(self) -> tuple[object, int]:
        """Two values: one changes when stored moves may have been replaced, one when any result may have.

        Raises `Closing` once the store is, which ends long work on the records.
        """
        with self._writing, explained():  # A change that has been counted must have been committed too.
            if self._closing:
                raise Closing
            (by_others,) = self._db.execute("PRAGMA data_version").fetchone()
            return (self._rewritten, by_others), self._results_changed

    def change_key(self) -> str:
        """Replaces the table's key, and returns the new one."""
        key = schema.new_key()
        with self._transaction() as db:
            db.execute("UPDATE the_table SET key = ?", (key,))
        self.key = key
        return key

    def append(
        self, game_id: int, events: Sequence[Json], *, finished: bool, picture: bytes | None = None
    ) -> None:
        """Adds one move's events, numbered on from 0. `picture` goes with the last of them."""
        with self._transaction() as db:
            was_finished, is_discarded_on_table = db.execute(
                "SELECT finished, id IN discarded AND id = current_game FROM games, the_table WHERE id = ?",
                (game_id,),
            ).fetchone()
            self._results_changed += finished or was_finished
            if is_discarded_on_table and not finished:  # Whoever plays on wants it to count.
                versions.set_discarded(db, game_id, False, int(self.wall_clock()))
            (length,) = db.execute(
                "UPDATE games SET length = length + ?, finished = ? WHERE id = ? RETURNING length",
                (len(events), finished, game_id),
            ).fetchone()
            if events:
                identities.note_writer(db, game_id, length - len(events), self._token)
            numbered = enumerate(events, start=length - len(events))
            db.executemany(
                "INSERT INTO events VALUES (?, ?, ?)", [(game_id, n, encode(event)) for n, event in numbered]
            )
            if finished != was_finished and doubles.may_have_double(db, game_id):
                doubles.settle(db)
            if picture is not None:
                db.execute("INSERT INTO pictures VALUES (NULL, ?, ?, ?)", (game_id, length - 1, picture))
                db.execute("DELETE FROM pictures WHERE id <= last_insert_rowid() - ?", (KEPT_PICTURES,))
        losses.note_saved(self.data_dir, game_id, length)
        if finished:
            self.back_up_soon()

    def next_version(self) -> int:
        """A number above every one given out before, also before a restart. Never fails."""
        with self._writing:
            self._version += 1
            if self._version > self._version_ceiling - VERSION_BLOCK // 2:
                with suppress(StoreError):
                    self._reserve_versions()
            return self._version

    def _file_summaries(self, summaries: list[tuple[StoredGame, Summary]], edition: int) -> None:
        rows = [
            (
                edition,
                encode(summary.brief),
                zlib.compress(encode(summary.full).encode()),
                game.id,
                len(game.events),
            )
            for game, summary in summaries
        ]
        # They are only a cache, and that of a game that has moved on meanwhile is dropped.
        with suppress(StoreError), self._transaction() as db:
            db.executemany(
                "REPLACE INTO summaries SELECT id, ?, ?, ? FROM games WHERE id = ? AND length = ?", rows
            )

    def _reserve_versions(self) -> None:
        ceiling = self._version + VERSION_BLOCK
        with self._transaction() as db:
            db.execute("UPDATE the_table SET version_ceiling = ?", (ceiling,))
        self._version_ceiling = ceiling

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._writing, explained(), self._db as db:
                db.execute("BEGIN IMMEDIATE")
                yield db
        except DamagedError as error:
            self._keeper.found_damaged(error)
            raise
