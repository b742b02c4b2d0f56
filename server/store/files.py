"""What lies where in the data folder, and who may use it.

Files are numbered, never dated: a Pi's clock may be years off and may run backwards.
"""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from fnmatch import fnmatch
from pathlib import Path

import filelock

from server.store.errors import StoreError

DATABASE = "table.sqlite3"
LOCK = "table.lock"
BACKUPS = "backups"
BACKUP = "backup-*.sqlite3"
SET_ASIDE = "set-aside-*"
# Tells the next start of damage that was found during play.
DAMAGED = "damaged"
GAMES_MISSING = "games-missing"
LAST_SAVED = "last-saved"
SPARE_PORT = "https-port"
DICE_GONE = "dice-gone"
_DATABASE_FILES = (DATABASE, f"{DATABASE}-wal", f"{DATABASE}-shm", f"{DATABASE}-journal")
_OWN_NAMES = (
    *(f"{DATABASE}*", LOCK, BACKUPS, SET_ASIDE, DAMAGED, GAMES_MISSING, LAST_SAVED, "*.tmp"),
    # What other parts of the table keep here.
    *("settings.toml", "calibration*.json", "camera.json", "https.pem", SPARE_PORT, DICE_GONE),
)


class InUseError(StoreError):
    pass


@contextmanager
def locked(data_dir: Path) -> Iterator[None]:
    """Claims the folder for this process. The system lets go of it however the process ends."""
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        claim = filelock.FileLock(data_dir / LOCK, thread_local=False).acquire(blocking=False)
    except filelock.Timeout:
        raise InUseError(
            "Another dice table is using %(folder)s. Stop it first, or choose another --data-dir.",
            folder=data_dir,
        ) from None
    with claim:
        yield


def in_use(data_dir: Path) -> bool:
    """Whether a running table holds this folder."""
    if not (data_dir / LOCK).exists():
        return False
    try:
        with locked(data_dir):
            return False
    except InUseError:
        return True


def is_the_tables_own(path: Path, data_dir: Path) -> bool:
    """Whether writing to `path` could harm the table: a file that it keeps or may make, or a link to one."""
    if path.exists() and any(path.samefile(own) for own in data_dir.rglob("*sqlite3*")):
        return True
    target, folder = path.resolve(), data_dir.resolve()
    if not target.is_relative_to(folder):
        return False
    first = target.relative_to(folder).parts[0].lower()
    return any(fnmatch(first, pattern) for pattern in _OWN_NAMES)


def numbered(folder: Path, pattern: str) -> dict[int, Path]:
    """What is named like `pattern` with a number for its `*`, in rising order."""
    name = re.compile(re.escape(pattern).replace(r"\*", "([0-9]+)"))
    found = ((int(match[1]), path) for path in folder.glob(pattern) if (match := name.fullmatch(path.name)))
    return dict(sorted(found))


def next_numbered(folder: Path, pattern: str) -> Path:
    return folder / pattern.replace("*", f"{max(numbered(folder, pattern), default=0) + 1:04}")


def backups(data_dir: Path) -> list[Path]:
    """Oldest first."""
    return list(numbered(data_dir / BACKUPS, BACKUP).values())


def set_aside(data_dir: Path) -> Path | None:
    """Moves the database and its journals, if there are any, into a new folder."""
    present = [name for name in _DATABASE_FILES if (data_dir / name).exists()]
    if not present:
        return None
    folder = next_numbered(data_dir, SET_ASIDE)
    folder.mkdir(mode=0o700)
    for name in present:
        (data_dir / name).rename(folder / name)
    return folder


@contextmanager
def draft(folder: Path, name: str = "draft") -> Iterator[Path]:
    """An empty private file in which to build another, gone afterwards unless published."""
    path = folder / f"{name}.tmp"
    path.unlink(missing_ok=True)
    path.touch(mode=0o600)
    try:
        yield path
    finally:
        path.unlink(missing_ok=True)


def publish(source: Path, target: Path) -> None:
    """Renames a finished file so that a power cut leaves all of it or nothing."""
    with source.open("r+b") as file:
        os.fsync(file.fileno())
    source.replace(target)
    if os.name == "posix":
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def write_whole(path: Path, text: str) -> None:
    """Replaces a private text file in one step, so that a power cut leaves the old one or the new."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with draft(path.parent, path.name) as new:
        new.write_text(f"{text}\n", encoding="utf-8")
        publish(new, path)
