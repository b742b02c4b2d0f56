"""What people have decided about the records: discards, renames, seasons and imports.

Each decision has a topic and a key. Where two copies of the database differ on one, the later stands.
"""

import json
import sqlite3
from collections.abc import Iterable
from typing import Any, NamedTuple

from server.games.fields import Json

GAME, RENAME, SEAT, SEASON, IMPORT = "game", "rename", "seat", "season", "import"


class Decision(NamedTuple):
    topic: str
    key: str
    stamp: int
    """Unix time, raised where need be to follow every decision that the table knew of."""
    value: str


def encode(value: Json | None) -> str:
    return json.dumps(value, separators=(",", ":"))


def on(db: sqlite3.Connection, topic: str) -> dict[str, Any]:
    """Each key's value, without those that were withdrawn."""
    rows = db.execute("SELECT key, value FROM decisions WHERE topic = ? AND value != 'null'", (topic,))
    return {key: json.loads(value) for key, value in rows}


def stamps(db: sqlite3.Connection, *topics: str) -> dict[str, int]:
    """When each key of these topics was last decided."""
    query = "SELECT key, stamp FROM decisions WHERE topic IN (SELECT value FROM json_each(?))"
    return dict(db.execute(query, (json.dumps(topics),)))


def make(db: sqlite3.Connection, topic: str, key: str, value: Json | None, now: int) -> int:
    """Returns its stamp. A `value` of None withdraws it."""
    (stamp,) = db.execute("SELECT max(?, coalesce(max(stamp), 0) + 1) FROM decisions", (now,)).fetchone()
    write(db, [Decision(topic, key, stamp, encode(value))])
    return int(stamp)


def presumed_discard(uid: str, *, finished: bool) -> Decision:
    """A discard that any decision overrules."""
    return Decision(GAME, uid, 0, encode({"discarded": True, "finished": finished}))


def read(db: sqlite3.Connection, uids: dict[int, str]) -> list[Decision]:
    """All of a database of any format, given its games' uids. Format 2 has only discards."""
    (found,) = db.execute("PRAGMA user_version").fetchone()
    if found >= 3:
        return [Decision(*row) for row in db.execute("SELECT * FROM decisions")]
    rows = db.execute("SELECT id, finished FROM games WHERE id IN discarded") if found == 2 else ()
    return [presumed_discard(uids[game], finished=bool(finished)) for game, finished in rows]


def later(decisions: Iterable[Decision], than: Iterable[Decision]) -> list[Decision]:
    """Those of `decisions` that would stand if both sets were merged."""
    known = {each[:2]: each for each in than}
    return [each for each in decisions if each[:2] not in known or each > known[each[:2]]]


def write(db: sqlite3.Connection, decisions: Iterable[Decision]) -> None:
    db.executemany("REPLACE INTO main.decisions VALUES (?, ?, ?, ?)", decisions)
