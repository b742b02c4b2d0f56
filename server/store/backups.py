"""Whole copies of the database: making, rotating and restoring them."""

import errno
import os
import shutil
from contextlib import closing, suppress
from pathlib import Path

from server.store import files, health, schema
from server.store.errors import DamagedError, StoreError, explained

KEPT = 10
_FOLDER = "backups"
_NAMES = "backup-*.sqlite3"
# A backup never takes the last of the disk from the game.
_ROOM_FOR_PLAY = 16 * 2**20


def backups(data_dir: Path) -> list[Path]:
    """Oldest first."""
    return list(files.numbered(data_dir / _FOLDER, _NAMES).values())


def back_up(data_dir: Path) -> None:
    """Adds a checked copy, and only then drops the oldest."""
    database, folder = data_dir / files.DATABASE, data_dir / _FOLDER
    with explained():
        if shutil.disk_usage(data_dir).free < database.stat().st_size + _ROOM_FOR_PLAY:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        folder.mkdir(mode=0o700, exist_ok=True)
        with files.draft(folder) as copy:
            _copy(database, copy)
            files.publish(copy, files.next_numbered(folder, _NAMES))
        for old in backups(data_dir)[:-KEPT]:
            old.unlink()


def restore(data_dir: Path, backup: Path) -> Path | None:
    """Puts a backup in the database's place. Returns the folder that now holds what was there."""
    database = data_dir / files.DATABASE
    with explained(), files.locked(data_dir), files.draft(data_dir) as copy:
        try:
            health.check_format(backup)
            _copy(backup, copy)
        except DamagedError:
            raise StoreError(
                "%(path)s is damaged or is no dice table backup, so nothing was changed. "
                "`dicetable restore --list` shows the others.",
                path=backup,
            ) from None
        _keep_versions_rising(database, copy)
        _give_to_folder_owner(copy)
        replaced = files.set_aside(data_dir)
        files.publish(copy, database)
    return replaced


def _copy(source: Path, target: Path) -> None:
    with closing(schema.connect(source, "ro")) as old, closing(schema.connect(target, "rw")) as new:
        new.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF")
        old.backup(new)
        # The copy inherits WAL mode, in which merely reading it would litter its folder.
        new.execute("PRAGMA journal_mode=DELETE")
    health.check_pages(target)


def _keep_versions_rising(database: Path, copy: Path) -> None:
    with suppress(StoreError), explained(), closing(schema.connect(database, "ro")) as old:
        ceilings = old.execute("SELECT version_ceiling FROM the_table").fetchall()
        with closing(schema.connect(copy, "rw")) as new:
            new.executemany("UPDATE the_table SET version_ceiling = max(version_ceiling, ?)", ceilings)


def _give_to_folder_owner(path: Path) -> None:
    """After `sudo dicetable restore`, the service's user must still be able to write."""
    if os.name == "posix" and os.geteuid() == 0:
        folder = path.parent.stat()
        for made in (path, path.with_name(files.LOCK)):
            os.chown(made, folder.st_uid, folder.st_gid, follow_symlinks=False)
