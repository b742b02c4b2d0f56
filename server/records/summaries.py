"""From stored games to what may be known of them."""

import logging
import zlib
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from itertools import filterfalse
from typing import Any

from server.games import GAMES
from server.games.fields import Json
from server.games.recording import PLAIN, Recorder
from server.games.refusals import Refusal
from server.records.periods import local_date
from server.store import Archive, StoredGame, Summary
from server.store.archive import LAST_ID
from server.store.names import Names
from server.table.history import History
from server.table.match import Match

log = logging.getLogger(__name__)

# The store keeps summaries. Raise this whenever their contents change.
EDITION = 5


def edition() -> int:
    """Also changes with the games and moves that are known, so that what was left out comes back."""
    known = [(kind, [move.type for move in game.moves]) for kind, game in GAMES.items()]
    return zlib.crc32(repr((EDITION, known)).encode())


def recorder_of(kind: str) -> Recorder:
    return GAMES[kind].recorder or PLAIN


def briefs(
    archive: Archive, before: int = LAST_ID, *, discarded: bool = False, only_unfinished: bool = False
) -> Iterator[Json]:
    """Each game's players and result, newest first."""
    found = archive.summaries(
        summarise, edition(), before=before, discarded=discarded, only_unfinished=only_unfinished
    )
    return _as_of_now(found, archive.names())


def full_accounts(archive: Archive) -> Iterator[Json]:
    """The same, with the course of each game."""
    return _as_of_now(archive.summaries(summarise, edition(), full=True), archive.names())


def as_of_now(summary: Json, names: Names) -> Json:
    """With what the cache can't hold: the names that its players have now, and its local date."""
    return {**summary, "players": names.of(summary["id"], summary["players"]), "date": date_of(summary)}


def _as_of_now(summaries: Iterable[Json], names: Names) -> Iterator[Json]:
    return (as_of_now(summary, names) for summary in filterfalse(is_unplayable, summaries))


def date_of(summary: Json) -> str:
    """The day on which it began, here. A result from paper keeps the date that it was given."""
    return summary.get("date") or local_date(datetime.fromisoformat(summary["started"]).timestamp())


def described(brief: Json) -> Json:
    """What people know a game by: its `title`, to be translated, and its `date`."""
    game = GAMES[brief["kind"]]
    title = next((each.title for each in game.presets if each.key == brief["preset"]), game.title)
    return {"id": brief["id"], "title": title, "date": date_of(brief)}


def utc_time(unix_time: int) -> str:
    return datetime.fromtimestamp(unix_time, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def is_unplayable(summary: Json) -> bool:
    """Whether it stands for a game of an unknown kind, or one whose log breaks the rules."""
    return "players" not in summary


def summarise(game: StoredGame) -> Summary:
    if game.is_from_paper and game.kind in GAMES:
        return _summary_of_paper(game)
    try:
        return summary_of(game, Match.load(game).history)
    except Refusal as refusal:
        log.warning("%s It is left out of the records.", refusal)
        return Summary({"id": game.id}, {"id": game.id})


def summary_of(game: StoredGame, history: History[Any]) -> Summary:
    state, account = history.state, recorder_of(game.kind).account(history.course())
    winners = {state.names[winner] for winner in state.winners}
    computers = {player.name: player.computer for player in state.players}
    brief = {
        "id": game.id,
        "kind": game.kind,
        "preset": game.setup.get("preset"),
        "started": utc_time(game.started),
        "on_paper": False,
        "finished": state.over,
        "rules": game.setup["rules"],
        "scored_in": account.scored_in,
        "players": [{**player, "computer": computers.get(player["name"])} for player in account.players],
        "winners": [seat for seat, player in enumerate(account.players) if player["name"] in winners],
        "face_counts": [account.faces.count(face) for face in range(1, 7)],
    }
    return Summary(brief, {**brief, **account.play})


def _summary_of_paper(game: StoredGame) -> Summary:
    brief = {
        "id": game.id,
        "kind": game.kind,
        "preset": game.setup.get("preset"),
        "started": utc_time(game.started),
        "on_paper": True,
        "finished": True,
        "rules": {},
        "face_counts": [0] * 6,
        **{key: value for key, value in game.setup["paper"].items() if key != "repeat"},
    }
    return Summary(brief, brief)
