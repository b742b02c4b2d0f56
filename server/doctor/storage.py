"""Checks of the data folder, and that every stored game can still be played through."""

import shutil
import tempfile
from pathlib import Path

from server.doctor.results import Result, Verdict
from server.games import GAMES
from server.games.refusals import Refusal
from server.store import Archive, StoredGame, StoreError, check
from server.table.match import Match

# Room for years of games with their backups.
_ENOUGH_MB = 100
_MOST_NAMED = 10


def check_storage(data_dir: Path) -> Result:
    try:
        nearest = next(folder for folder in (data_dir, *data_dir.parents) if folder.exists())
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as probe:
            probe.write(b"?")
        free_mb = shutil.disk_usage(nearest).free // 2**20
        check(data_dir)
    except StoreError as error:
        return Result("Storage", Verdict.FAILED, str(error))
    except OSError as error:
        advice = "Free some space, check who owns the folder, or choose another --data-dir."
        return Result("Storage", Verdict.FAILED, f"Can't write in {data_dir}: {error.strerror}. {advice}")
    if free_mb < _ENOUGH_MB:
        return Result("Storage", Verdict.NOTE, f"Only {free_mb} MB are free in {data_dir}. Free some space.")
    return Result("Storage", Verdict.OK, f"{data_dir}, with {free_mb:,} MB free.")


def check_games(data_dir: Path) -> Result:
    """Replays each game that is not discarded, whatever the records' cache says of it."""
    archive = Archive(data_dir)
    count, unplayable = 0, []
    try:
        for game in archive.games() if archive.path.exists() else ():
            count += 1
            if not game.discarded and (fault := _fault(game)):
                unplayable.append(f"game {game.id} ({fault})")
    except (StoreError, OSError):
        return Result("Games", Verdict.NOTE, "Not checked, since the database can't be read.")
    if not unplayable:
        return Result("Games", Verdict.OK, f"{count:,} stored, and none is unplayable.")
    named = ", ".join(unplayable[:_MOST_NAMED]) + (" and more" if len(unplayable) > _MOST_NAMED else "")
    advice = "Upgrade dicetable, restore a backup from before the change, or discard it on the history page."
    return Result(
        "Games", Verdict.FAILED, f"Can't be replayed, and left out of the records: {named}. {advice}"
    )


def _fault(game: StoredGame) -> str | None:
    if game.kind not in GAMES:
        return f"of the unknown kind “{game.kind}”"
    try:
        if not game.is_from_paper:
            Match.load(game)
    except Refusal:
        return "its log breaks the rules"
    return None
