"""Storing results from paper. Such a game has no moves: its setup holds the result, as `paper`."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from server.games.fields import Json, name_key
from server.store import decisions, versions
from server.store.identities import derived_uid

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

    @property
    def facts(self) -> tuple[object, ...]:
        return facts(self.kind, self.date, self.players)


def facts(kind: str, date: str, players: Iterable[Json]) -> tuple[object, ...]:
    """What a sheet of paper says of a game, in whatever order it lists the players."""
    return kind, date, *sorted((name_key(player["name"]), player["score"]) for player in players)


def add(games: Iterable[PaperGame], db: sqlite3.Connection) -> list[int]:
    """Returns their ids. Two tables that are given the same result give it the same identity."""
    ids = []
    for game in games:
        uids = (derived_uid(*game.facts, number) for number in count())
        uid = next(uid for uid in uids if not versions.stored(db, uid))
        result = {key: vars(game)[key] for key in ("date", "scored_in", "players", "winners", "exported")}
        setup = {"players": [player["name"] for player in game.players], "rules": {}, "paper": result}
        (game_id,) = db.execute(
            "INSERT INTO games (kind, setup, started, finished) VALUES (?, ?, ?, 1) RETURNING id",
            (
                game.kind,
                decisions.encode(setup | ({"preset": game.preset} if game.preset else {})),
                game.started,
            ),
        ).fetchone()
        db.execute("UPDATE identities SET uid = ?, moment = ? WHERE game = ?", (uid, game.started, game_id))
        ids.append(game_id)
    return ids


_DOUBLES = """
SELECT DISTINCT uid FROM games AS copy
JOIN games AS played USING (kind, started)
JOIN identities ON game = copy.id
WHERE json_extract(copy.setup, '$.paper.exported') AND played.finished AND played.length > 0 AND EXISTS (
    SELECT value FROM json_each(copy.setup, '$.players')
    INTERSECT SELECT value FROM json_each(played.setup, '$.players')
) AND uid NOT IN (SELECT key FROM decisions)"""


def discard_doubles(db: sqlite3.Connection) -> None:
    """Discards each result that was imported from an export, once the game itself is there too."""
    for (uid,) in db.execute(_DOUBLES).fetchall():
        decisions.write(db, [decisions.presumed_discard(uid, finished=True)])
        versions.settle(db, uid, versions.stored(db, uid))
