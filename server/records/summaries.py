"""From stored games to what may be known of them."""

import logging
import zlib
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import filterfalse
from typing import Any

from server.games import GAMES
from server.games.fields import Json
from server.games.recording import PLAIN, Recorder
from server.games.refusals import Refusal
from server.store import Archive, StoredGame, Summary
from server.store.archive import LAST_ID
from server.table.history import History
from server.table.match import Match

log = logging.getLogger(__name__)

# The store keeps summaries and totals. Raise this whenever their contents change.
EDITION = 3


def edition() -> int:
    """Also changes with the games and moves that are known, so that what was left out comes back."""
    known = [(kind, [move.type for move in game.moves]) for kind, game in GAMES.items()]
    return zlib.crc32(repr((EDITION, known)).encode())


def recorder_of(kind: str) -> Recorder:
    return GAMES[kind].recorder or PLAIN


def briefs(archive: Archive, before: int = LAST_ID, *, discarded: bool = False) -> Iterator[Json]:
    """Each game's players and result, newest first."""
    found = archive.summaries(summarise, edition(), before=before, discarded=discarded)
    return filterfalse(is_unplayable, found)


def full_accounts(archive: Archive) -> Iterator[Json]:
    """The same, with the course of each game."""
    return filterfalse(is_unplayable, archive.summaries(summarise, edition(), full=True))


def is_unplayable(summary: Json) -> bool:
    """Whether it stands for a game of an unknown kind, or one whose log breaks the rules."""
    return "players" not in summary


def summarise(game: StoredGame) -> Summary:
    try:
        return summary_of(game, Match.load(game).history)
    except Refusal as refusal:
        log.warning("%s It is left out of the records.", refusal)
        return Summary({"id": game.id}, {"id": game.id})


def summary_of(game: StoredGame, history: History[Any]) -> Summary:
    state, account = history.state, recorder_of(game.kind).account(history.course())
    winners = {state.names[winner] for winner in state.winners}
    computers = {player.name: player.computer for player in state.players}
    started = datetime.fromtimestamp(game.started, UTC)
    brief = {
        "id": game.id,
        "kind": game.kind,
        "preset": game.setup.get("preset"),
        "started": started.strftime("%Y-%m-%dT%H:%M:%SZ"),
        "finished": state.over,
        "rules": game.setup["rules"],
        "scored_in": account.scored_in,
        "players": [{**player, "computer": computers.get(player["name"])} for player in account.players],
        "winners": [seat for seat, player in enumerate(account.players) if player["name"] in winners],
        "face_counts": [account.faces.count(face) for face in range(1, 7)],
    }
    return Summary(brief, {**brief, **account.play})
