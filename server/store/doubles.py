"""Results that the table has twice, of which only one may count.

A result from an export is a double of a game, and gives way to the game itself. Results from paper are
doubles of each other if they differ only by spellings that are now known to be one person.

Which of them count hangs on nothing but the stored games and decisions, so the order of merges and imports
does not matter.
"""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable

from server.games.fields import Json
from server.store import decisions, identities
from server.store.names import Names, key_of

Facts = tuple[object, ...]

_IS_EXPORTED = (
    "(coalesce(json_extract(setup, '$.paper.copy_of'), json_extract(setup, '$.paper.exported')) NOTNULL)"
)
_IS_PAPER = "json_extract(setup, '$.paper') IS NOT NULL"
_FROM_PAPER = f"""
SELECT id, uid, coalesce(stamp, 0), coalesce(value, '{{}}') FROM games JOIN identities ON game = id
LEFT JOIN decisions ON topic = '{decisions.GAME}' AND key = uid WHERE {_IS_PAPER}"""
# An export from before format 3 has no uids, so its games are known by their start and a player.
_STARTED_ALIKE = """
SELECT own.uid, min(other.uid) FROM games AS copy
JOIN games AS played USING (kind, started)
JOIN identities AS own ON own.game = copy.id
JOIN identities AS other ON other.game = played.id
WHERE json_extract(copy.setup, '$.paper.exported') AND json_extract(copy.setup, '$.paper.copy_of') IS NULL
AND played.length > 0 AND EXISTS (
    SELECT value FROM json_each(copy.setup, '$.players')
    INTERSECT SELECT value FROM json_each(played.setup, '$.players')
) GROUP BY own.uid"""


def facts(kind: str, date: str, players: Iterable[Json]) -> Facts:
    """What a sheet of paper says of a game, in whatever order it lists the players."""
    return kind, date, *sorted((key_of(player["name"]), player["score"]) for player in players)


def is_from_paper(db: sqlite3.Connection, game: int) -> bool:
    return db.execute(f"SELECT 1 FROM games WHERE id = ? AND {_IS_PAPER}", (game,)).fetchone() is not None


def is_exported(db: sqlite3.Connection, game: int) -> bool:
    query = f"SELECT 1 FROM games WHERE id = ? AND {_IS_EXPORTED}"
    return db.execute(query, (game,)).fetchone() is not None


def written_down(db: sqlite3.Connection, names: Names) -> dict[int, tuple[Facts, int]]:
    """For each result that is not from an export: its facts under today's names, and its `repeat`."""
    query = (
        f"SELECT id, kind, json_extract(setup, '$.paper') FROM games WHERE {_IS_PAPER} AND NOT {_IS_EXPORTED}"
    )
    results = ((game, kind, json.loads(paper)) for game, kind, paper in db.execute(query))
    return {
        game: (facts(kind, paper["date"], names.of(game, paper["players"])), paper.get("repeat", 0))
        for game, kind, paper in results
    }


def may_have_double(db: sqlite3.Connection, game: int) -> bool:
    """Whether another game has its start, which is quick to tell."""
    query = "SELECT 1 FROM games JOIN identities ON moment = started AND game != id WHERE id = ?"
    return db.execute(query, (game,)).fetchone() is not None


def originals(db: sqlite3.Connection) -> dict[int, str]:
    """For each game, the uid of the game that it is a double of, or else its own."""
    named = db.execute(
        "SELECT id, json_extract(setup, '$.paper.copy_of') AS uid FROM games WHERE uid NOTNULL"
    )
    uids = identities.uids(identities.read(db)) | dict(named)
    alike = dict(db.execute(_STARTED_ALIKE))
    return {game: alike.get(uid, uid) for game, uid in uids.items()}


def giving_way(db: sqlite3.Connection) -> dict[int, str]:
    """For each double that another game stands for: that game's uid.

    It is the game itself once that is here and finished, or else the double that was last decided on.
    """
    rows = db.execute(_FROM_PAPER).fetchall()
    if not rows:
        return {}
    query = f"SELECT uid FROM games JOIN identities ON game = id WHERE finished AND NOT {_IS_EXPORTED}"
    finished, names = {uid for (uid,) in db.execute(query)}, Names.read(db)
    original_of, spelt = originals(db), written_down(db, names) if names.renames else {}
    by_original = defaultdict(list)
    for game, uid, stamp, decision in rows:
        if not (decided := json.loads(decision)).get("withdrawn"):
            # Whoever discards one of two spellings means the other to stay.
            is_wanted = game not in spelt or not decided.get("discarded")
            by_original[spelt.get(game, original_of[game])].append((is_wanted, stamp, uid, game))
    found = {}
    for original, doubles in by_original.items():
        standing = original if isinstance(original, str) and original in finished else max(doubles)[2]
        found.update({game: standing for *_, uid, game in doubles if uid != standing})
    return found


def discard_other_spellings(db: sqlite3.Connection, game: int, now: int) -> None:
    """Discards the results from paper that give way to this one, or they would take its place."""
    uids = identities.uids(identities.read(db))
    for double, standing in giving_way(db).items():
        if standing == uids[game] and not is_exported(db, double):
            decisions.make(db, decisions.GAME, uids[double], {"discarded": True, "finished": True}, now)


def settle(db: sqlite3.Connection) -> None:
    """Lets each result from paper or an export count, unless it gives way or was discarded."""
    decided = {game: json.loads(decision) for game, _uid, _stamp, decision in db.execute(_FROM_PAPER)}
    left_out = giving_way(db).keys() | {game for game in decided if decided[game].get("discarded")}
    db.executemany("INSERT OR IGNORE INTO discarded VALUES (?)", zip(left_out))
    db.executemany("DELETE FROM discarded WHERE game = ?", zip(decided.keys() - left_out))
