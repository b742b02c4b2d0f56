"""The slow work on the database, kept off the table's thread: checking it and backing it up."""

import logging
import os
import shlex
import shutil
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

from server.i18n import N_
from server.store import files, health, schema
from server.store.backups import back_up, backups
from server.store.errors import DamagedError, StoreError

log = logging.getLogger(__name__)

# Start-up waits this many seconds for the check. That of a large database goes on during play.
CHECK_PATIENCE = 0.1

SET_ASIDE = N_(
    "The database was damaged and has been set aside in %(folder)s. "
    "To get the earlier games back, stop the table and run: %(command)s"
)
SET_ASIDE_WITHOUT_BACKUP = N_(
    "The database was damaged and has been set aside in %(folder)s. There is no backup here; "
    "if you have one elsewhere, stop the table and run: %(command)s"
)
NO_BACKUP = N_("The game is saved, but its backup failed. Check that the table's disk is not full.")


def _give_way_to_play(thread_id: int) -> None:
    """Checking and copying a large database takes seconds. On Linux a thread has a priority of its own."""
    if sys.platform == "linux":
        os.setpriority(os.PRIO_PROCESS, thread_id, 19)


class Housekeeper:
    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir
        self._database = data_dir / files.DATABASE
        # Tells the next start of damage that was found during play.
        self._damage_mark = data_dir / "damaged"
        self._worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="housekeeper")
        self._next_backup: Future[None] | None = None
        self._damage: StoreError | None = None
        self._backup_failure: StoreError | None = None

    @property
    def notice(self) -> StoreError | None:
        return self._damage or self._backup_failure

    def close(self) -> None:
        self._worker.shutdown()

    def prepare(self) -> None:
        """Leaves a usable database in place, or raises `StoreError`."""
        try:
            if self._database.exists():
                self._check()
            else:
                files.set_aside(self._data_dir)  # A stray journal would corrupt the new database.
                schema.create(self._data_dir)
        except DamagedError:
            self._start_afresh()

    def back_up_soon(self, first: Callable[[], None]) -> None:
        """One that is still waiting its turn will cover this game too."""
        latest = self._next_backup
        if latest is None or latest.running() or latest.done():
            self._next_backup = self._worker.submit(self._back_up, first)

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
        thread_id = self._worker.submit(threading.get_native_id)
        checking = self._worker.submit(health.check_pages, self._database)
        if wait([checking], patience).done:
            checking.result()
        else:
            _give_way_to_play(thread_id.result())
            self._worker.submit(self._note_damage, checking)

    def _note_damage(self, checking: Future[None]) -> None:
        if isinstance(error := checking.exception(), DamagedError):
            self.found_damaged(error)

    def _start_afresh(self) -> None:
        folder = files.set_aside(self._data_dir)
        assert folder is not None
        schema.create(self._data_dir)
        command = ["dicetable", "restore", "--data-dir", str(self._data_dir)]
        if earlier := backups(self._data_dir):
            # A copy of its own, which the backups of the games to come cannot rotate away.
            kept = str(shutil.copy(earlier[-1], folder))
            self._damage = StoreError(SET_ASIDE, folder=str(folder), command=shlex.join([*command, kept]))
        else:
            command_line = shlex.join([*command, "FILE"])
            self._damage = StoreError(SET_ASIDE_WITHOUT_BACKUP, folder=str(folder), command=command_line)
        log.error("%s", self._damage)

    def _back_up(self, first: Callable[[], None]) -> None:
        try:
            first()
        except Exception:  # whatever went wrong there, the backup matters more
            log.exception("Could not finish the work that follows a game")
        try:
            back_up(self._data_dir)
        except DamagedError as error:
            self.found_damaged(error)
        except StoreError as error:
            log.warning("No backup was made: %s", error.__cause__)
            self._backup_failure = StoreError(NO_BACKUP)
        else:
            self._backup_failure = None
