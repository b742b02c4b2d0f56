"""Storing results from paper. Such a game has no moves: its setup holds the result, as `paper`."""

import json
import secrets
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

from server.games.fields import Json
from server.games.refusals import N_, Illegal
from server.store import decisions, doubles, identities, versions
from server.store.doubles import Facts, facts
from server.store.identities import Identity, derived_uid
from server.store.names import Names

NOT_PAPER = "json_extract(setup, '$.paper') IS NULL"


@dataclass(frozen=True)
class PaperGame:
    kind: str
    started: int
    date: str
    scored_in: str
    players: list[Json]
    """Each with `name`, `computer`, `score` and `place`, and any of the game's own columns of an export."""
    winners: list[int]
    preset: str | None = None
    exported: int | None = None
    """Its id in the export of a table that it comes from. `started` is then exact."""
    copy_of: str | None = None
    """Its uid in that export."""
    renames: tuple[str, ...] = ()
    """The ids of the renames that its names already follow. Any other is laid over them."""

    @property
    def is_exported(self) -> bool:
        return bool(self.exported or self.copy_of)

    @property
    def facts(self) -> Facts:
        return facts(self.kind, self.date, self.players)


def add(games: Iterable[PaperGame], now: int, db: sqlite3.Connection) -> list[int]:
    """Returns their ids."""
    withdrawn, names = withdrawn_uids(db), Names.read(db)
    stored = doubles.written_down(db, names) if names.renames else {}
    equals = {result for game, result in stored.items() if names.games[game][0] not in withdrawn}
    ids = []
    for game in games:
        today = facts(game.kind, game.date, names.renamed(game.players, "", json.dumps(game.renames)))
        repeats = (repeat for repeat in count() if game.is_exported or (today, repeat) not in equals)
        game_id, repeat = _add(game, repeats, withdrawn, now, db)
        ids.append(game_id)
        equals.add((today, repeat))
    return ids


def add_import(games: Sequence[PaperGame], now: int, db: sqlite3.Connection) -> str | None:
    """Adds the games of one file. Returns the id by which that can be undone, if there are any."""
    if not games:
        return None
    query = "SELECT uid FROM identities WHERE game IN (SELECT value FROM json_each(?))"
    uids = [uid for (uid,) in db.execute(query, (json.dumps(add(games, now, db)),))]
    decisions.make(db, decisions.IMPORT, import_id := secrets.token_hex(6), {"games": uids}, now)
    doubles.settle(db)
    return import_id


def undo_import(import_id: object, now: int, db: sqlite3.Connection) -> int:
    """Discards what that import added, or else the latest, so that it can be imported anew. Says how many."""
    imports, stamps = decisions.on(db, decisions.IMPORT), decisions.stamps(db, decisions.IMPORT)
    wanted = [key for key in imports if import_id in (None, key)]
    if not wanted:
        raise Illegal(N_("There is nothing to undo."))
    key, decided = max(wanted, key=stamps.__getitem__), decisions.on(db, decisions.GAME)
    uids = [uid for uid in imports[key]["games"] if not decided.get(uid, {}).get("discarded")]
    stamp = decisions.make(db, decisions.IMPORT, key, None, now)
    value = decisions.encode({"discarded": True, "finished": True, "withdrawn": True})
    decisions.write(db, [decisions.Decision(decisions.GAME, uid, stamp, value) for uid in uids])
    db.executemany("INSERT OR IGNORE INTO discarded SELECT game FROM identities WHERE uid = ?", zip(uids))
    doubles.settle(db)
    return len(uids)


def withdrawn_uids(db: sqlite3.Connection) -> set[str]:
    """Those of the games whose import was undone."""
    return {uid for uid, decision in decisions.on(db, decisions.GAME).items() if decision.get("withdrawn")}


def _add(
    game: PaperGame, repeats: Iterable[int], withdrawn: set[str], now: int, db: sqlite3.Connection
) -> tuple[int, int]:
    """Returns its id, and the first of the `repeats` that is free, which tells it from equal results.

    Two tables that are given the same result give it the same identity. A double never has its game's.
    """
    seed = (game.kind, _setup(game), game.started, game.renames) if game.is_exported else game.facts
    for repeat in repeats:
        setup = _setup(game, 0 if game.is_exported else repeat)
        identity = Identity(derived_uid(*seed, repeat), game.started, renames=json.dumps(game.renames))
        if not (taken := versions.stored(db, identity.uid)):
            break
        if identity.uid in withdrawn and taken[0].setup == setup:
            withdrawn.remove(identity.uid)
            versions.set_discarded(db, taken[0].id, False, now)
            identities.write(db, {taken[0].id: identity})
            return taken[0].id, repeat
    (game_id,) = db.execute(
        "INSERT INTO games (kind, setup, started, finished) VALUES (?, ?, ?, 1) RETURNING id",
        (game.kind, setup, game.started),
    ).fetchone()
    identities.write(db, {game_id: identity})
    return int(game_id), repeat


def _setup(game: PaperGame, repeat: int = 0) -> str:
    keys = ("date", "scored_in", "players", "winners", "exported", "copy_of")
    result = {key: vars(game)[key] for key in keys} | ({"repeat": repeat} if repeat else {})
    fields = {"players": [player["name"] for player in game.players], "rules": {}, "paper": result}
    return decisions.encode(fields | ({"preset": game.preset} if game.preset else {}))
