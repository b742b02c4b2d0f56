"""Results that were imported from an export. Each is a double of a game, and gives way to the game itself.

Which of them count hangs on nothing but the stored games and decisions, so the order of merges and imports
does not matter.
"""

import json
import sqlite3
from collections import defaultdict

from server.store import decisions, identities

_IS_DOUBLE = "coalesce(json_extract(setup, '$.paper.copy_of'), json_extract(setup, '$.paper.exported'))"
_DOUBLES = f"""
SELECT id, uid, coalesce(stamp, 0), coalesce(value, '{{}}') FROM games JOIN identities ON game = id
LEFT JOIN decisions ON topic = '{decisions.GAME}' AND key = uid WHERE {_IS_DOUBLE} IS NOT NULL"""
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


def is_double(db: sqlite3.Connection, game: int) -> bool:
    query = f"SELECT 1 FROM games WHERE id = ? AND {_IS_DOUBLE} IS NOT NULL"
    return db.execute(query, (game,)).fetchone() is not None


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
    rows = db.execute(_DOUBLES).fetchall()
    if not rows:
        return {}
    query = f"SELECT uid FROM games JOIN identities ON game = id WHERE finished AND {_IS_DOUBLE} IS NULL"
    finished, original_of = {uid for (uid,) in db.execute(query)}, originals(db)
    by_original = defaultdict(list)
    for game, uid, stamp, decision in rows:
        if not json.loads(decision).get("withdrawn"):
            by_original[original_of[game]].append((stamp, uid, game))
    found = {}
    for original, doubles in by_original.items():
        standing = original if original in finished else max(doubles)[1]
        found.update({game: standing for _, uid, game in doubles if uid != standing})
    return found


def settle(db: sqlite3.Connection) -> None:
    """Lets each double count unless it gives way or was discarded."""
    given_way = giving_way(db)
    for game, _uid, _stamp, decision in db.execute(_DOUBLES).fetchall():
        if game in given_way or json.loads(decision).get("discarded"):
            db.execute("INSERT OR IGNORE INTO discarded VALUES (?)", (game,))
        else:
            db.execute("DELETE FROM discarded WHERE game = ?", (game,))
