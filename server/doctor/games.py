"""The check that every stored game can still be played through."""

from pathlib import Path

from server.doctor.results import Result, Verdict
from server.games import GAMES
from server.games.refusals import Refusal
from server.store import Archive, StoredGame, StoreError
from server.table.match import Match

_MOST_NAMED = 10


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
