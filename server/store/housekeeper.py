"""The slow work on the database, kept off the table's thread: checking, repairing and backing it up."""

import logging
import shutil
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

from server.games.refusals import N_
from server.store import copies, files, health, losses, schema
from server.store.backups import back_up, rebuild
from server.store.errors import Closing, DamagedError, StoreError

log = logging.getLogger(__name__)

# Start-up waits this many seconds for the check. That of a large database goes on during play.
CHECK_PATIENCE = 0.1

NO_BACKUP = N_("The game is saved, but its backup failed. Check that the table's disk is not full.")


class Housekeeper:
    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir
        self._database = data_dir / files.DATABASE
        self._damage_mark = data_dir / files.DAMAGED
        self._worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="housekeeper")
        # Apart, so that the records need not wait for the check of a large database.
        self._records_worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="records")
        self._next_backup: Future[None] | None = None
        self._damage: StoreError | None = None
        self._lost_moves: StoreError | None = None
        self._missing_games: StoreError | None = None
        self._backup_failure: StoreError | None = None

    @property
    def notice(self) -> StoreError | None:
        loss = self._missing_games or self._lost_moves
        if self._missing_games and self._lost_moves:
            loss = StoreError(losses.GAMES_AND_MOVES_LOST, command=self._missing_games.values["command"])
        return self._damage or loss or self._backup_failure

    def close(self) -> None:
        self._worker.shutdown()
        self._records_worker.shutdown()

    def prepare(self) -> None:
        """Leaves a usable database in place, or raises `StoreError`.

        A loss is marked before anything is moved, so a start that fails half-way hides none.
        """
        try:
            if self._database.exists():
                self._check()
            else:
                if losses.had_games(self._data_dir):
                    losses.note_missing_games(self._data_dir)
                self._start_empty()
            self._find_losses()
        except DamagedError:
            self._worker.submit(lambda: None).result()  # The check must have let go of the file.
            self._repair()
            self._damage = None
            self._find_losses()

    def in_background(self, job: Callable[[], object]) -> Future[None]:
        """Runs work on the records. Its failure is only logged."""

        def run() -> None:
            try:
                with suppress(Closing):
                    job()
            except Exception:
                log.exception("The records were not brought up to date")

        return self._records_worker.submit(run)

    def back_up_soon(self, first: Callable[[], object]) -> None:
        """One that is still waiting its turn will cover this game too."""
        latest = self._next_backup
        if latest is None or latest.running() or latest.done():
            self._next_backup = self._worker.submit(self._back_up, first)

    def games_restored(self) -> None:
        """Stops the warning of missing games, once the work in hand is done, if none is missing any more."""

        def look_again() -> None:
            self._missing_games = losses.missing_games(self._data_dir)

        if self._missing_games:
            self._worker.submit(look_again)

    def game_started(self) -> None:
        """Moves that an earlier game lost are no longer news."""
        self._lost_moves = None

    def found_damaged(self, error: DamagedError) -> None:
        log.error("%s", error)
        self._damage = error
        with suppress(OSError):
            self._damage_mark.touch()

    def _check(self) -> None:
        health.check_header(self._database)
        health.check_format(self._database)
        patience = None if self._damage_mark.exists() else CHECK_PATIENCE
        self._damage_mark.unlink(missing_ok=True)
        checking = self._worker.submit(health.check_pages, self._database)
        if wait([checking], patience).done:
            checking.result()
        else:
            self._worker.submit(self._note_damage, checking)

    def _note_damage(self, checking: Future[None]) -> None:
        if isinstance(error := checking.exception(), DamagedError):
            self.found_damaged(error)

    def _repair(self) -> None:
        """Keeps the games if they are whole, and otherwise starts empty."""
        with files.draft(self._data_dir) as copy:
            try:
                rebuild(self._database, copy)
            except DamagedError:
                folder = files.next_numbered(self._data_dir, files.SET_ASIDE)
                losses.note_missing_games(self._data_dir, set_aside_in=folder.name)
            else:
                # Moved first, so that no moment has the new file beside the old one's journal.
                replaced = files.set_aside(self._data_dir)
                assert replaced is not None
                files.publish(copy, self._database)
                shutil.rmtree(replaced)
                log.warning("The database was damaged and has been repaired. No game was lost.")
                return
        self._start_empty()

    def _start_empty(self) -> None:
        files.set_aside(self._data_dir)  # Also a stray journal, which would corrupt the new database.
        schema.create(self._data_dir)
        (self._data_dir / files.LAST_SAVED).unlink(missing_ok=True)

    def _find_losses(self) -> None:
        if losses.moves_were_lost(self._data_dir):
            self._lost_moves = StoreError(losses.MOVES_LOST)
            backup = copies.fullest(self._data_dir)
            if backup and copies.only_in(backup.path, self._database):
                losses.note_missing_games(self._data_dir)
        self._missing_games = losses.missing_games(self._data_dir)
        for loss in filter(None, [self._missing_games, self._lost_moves]):
            log.warning("%s", loss)

    def _back_up(self, first: Callable[[], object]) -> None:
        self.in_background(first).result()
        try:
            back_up(self._data_dir)
        except DamagedError as error:
            self.found_damaged(error)
        except StoreError as error:
            log.warning("No backup was made: %s", error.__cause__)
            self._backup_failure = StoreError(NO_BACKUP)
        else:
            self._backup_failure = None
