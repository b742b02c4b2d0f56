"""Knowing that games or moves are missing from the database, by marks that are kept outside it."""

import os
import shlex
import struct
import subprocess
from contextlib import suppress
from pathlib import Path

from server.games.refusals import N_
from server.store import copies, files, health
from server.store.errors import StoreError

SET_ASIDE = N_(
    "The database was damaged and has been set aside in %(folder)s. "
    "To get the earlier games back, stop the table and run: %(command)s"
)
SET_ASIDE_WITHOUT_BACKUP = N_(
    "The database was damaged and has been set aside in %(folder)s. There is no backup here; "
    "if you have one elsewhere, stop the table and run: %(command)s"
)
MISSING = N_(
    "Earlier games are missing from the database. To get them back, stop the table and run: %(command)s"
)
MISSING_WITHOUT_BACKUP = N_(
    "Earlier games are missing from the database. There is no backup here; "
    "if you have one elsewhere, stop the table and run: %(command)s"
)
MOVES_LOST = N_("The last moves before the restart are missing from the database. Check the score.")
GAMES_AND_MOVES_LOST = N_(
    "Earlier games are missing from the database, and so are the last moves before the restart. "
    "Check the score. To get the games back, stop the table and run: %(command)s"
)

_GAME_AND_LENGTH = struct.Struct(">qq")


def note_saved(data_dir: Path, game_id: int, length: int) -> None:
    """Called after a commit, and not synced, so the mark may be behind the database but never ahead."""
    path = data_dir / files.LAST_SAVED
    with suppress(OSError), path.open("r+b" if path.exists() else "wb") as file:
        file.write(_GAME_AND_LENGTH.pack(game_id, length))


def moves_were_lost(data_dir: Path) -> bool:
    """Whether the database has less than it once had, as after losing its `-wal` file."""
    try:
        game_id, length = _GAME_AND_LENGTH.unpack((data_dir / files.LAST_SAVED).read_bytes())
    except (FileNotFoundError, struct.error):
        return False
    with health.examined(data_dir / files.DATABASE) as db:
        found = db.execute("SELECT 1 FROM games WHERE id = ? AND length >= ?", (game_id, length)).fetchone()
    return game_id > 0 and not found


def had_games(data_dir: Path) -> bool:
    """Whether a folder with no database once had one."""
    return bool(copies.paths(data_dir)) or (data_dir / files.LAST_SAVED).exists()


def note_missing_games(data_dir: Path, set_aside_in: str = "") -> None:
    """Makes every start tell of them, until they are restored or `forget` is called."""
    mark = data_dir / files.GAMES_MISSING
    if set_aside_in or not mark.exists():
        mark.write_text(set_aside_in)


def missing_games(data_dir: Path) -> StoreError | None:
    """What to tell of them, if they are still missing."""
    mark = data_dir / files.GAMES_MISSING
    if not mark.exists():
        return None
    backup = copies.fullest(data_dir)
    if backup and backup.games and not copies.only_in(backup.path, data_dir / files.DATABASE):
        mark.unlink()
        return None
    source = str(backup.path) if backup else "FILE"
    command = restore_command(data_dir, source)
    if folder := mark.read_text(errors="replace"):
        message = SET_ASIDE if backup else SET_ASIDE_WITHOUT_BACKUP
        return StoreError(message, folder=str(data_dir / folder), command=command)
    return StoreError(MISSING if backup else MISSING_WITHOUT_BACKUP, command=command)


def restore_command(data_dir: Path, *arguments: str | Path) -> str:
    """`dicetable restore` with these arguments, quoted for this system's terminal."""
    launcher = ["uv", "run"] if "UV" in os.environ else []  # uv sets it, and leaves `dicetable` off the PATH
    words = list(map(str, [*launcher, "dicetable", "restore", "--data-dir", data_dir, *arguments]))
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def forget(data_dir: Path) -> None:
    """Accepts the database as it is."""
    for name in (files.GAMES_MISSING, files.LAST_SAVED):
        (data_dir / name).unlink(missing_ok=True)
