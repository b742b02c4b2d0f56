"""The database's format. docs/data.md describes it."""

import secrets
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Literal

from server.store import decisions, identities
from server.store.files import DATABASE, draft, publish

FORMAT = 3
APPLICATION_ID = int.from_bytes(b"DICE")

_FIRST_TABLES = """
CREATE TABLE the_table (
    key TEXT NOT NULL,
    current_game INTEGER REFERENCES games,
    version_ceiling INTEGER NOT NULL
);
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    setup TEXT NOT NULL,
    started INTEGER NOT NULL,
    length INTEGER NOT NULL DEFAULT 0,
    finished INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE events (
    game INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE pictures (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    jpeg BLOB NOT NULL,
    UNIQUE (game, number)
);
CREATE TABLE summaries (
    game INTEGER PRIMARY KEY REFERENCES games,
    edition INTEGER NOT NULL,
    brief TEXT NOT NULL,
    full_zlib BLOB NOT NULL
);
"""
# The tables that each later format added. Nothing that a format holds has ever been changed.
_ADDED_TABLES = {
    2: ("discarded (game INTEGER PRIMARY KEY)",),
    3: (
        "identities (game INTEGER PRIMARY KEY, uid TEXT NOT NULL, moment INTEGER NOT NULL,"
        " writers TEXT NOT NULL, renames TEXT NOT NULL)",
        "decisions (topic TEXT NOT NULL, key TEXT NOT NULL, stamp INTEGER NOT NULL, value TEXT NOT NULL,"
        " PRIMARY KEY (topic, key))",
        "saved_rules (name TEXT PRIMARY KEY, kind TEXT NOT NULL, rules TEXT NOT NULL)",
    ),
}
# Format 2 also kept a cache of the standings, with triggers to empty it.
_DROPPED = (
    *("TRIGGER IF EXISTS " + name for name in ("result_changed", "game_deleted", "event_changed")),
    *("TRIGGER IF EXISTS " + name for name in ("game_discarded", "game_brought_back")),
    "TABLE IF EXISTS totals",
)
# In an older database that is only being read, the games are in the order of their numbers.
_OLD_IDENTITIES = """
CREATE TEMP VIEW identities AS SELECT id AS game, '' AS uid, id AS moment, '[]' AS writers, '[]' AS renames
FROM games"""
_INDEXES = (
    "games_by_uid ON identities (uid)",
    "games_by_moment ON identities (moment)",
    "decisions_by_stamp ON decisions (stamp)",
)
_IDENTIFY = """
REPLACE INTO identities VALUES (
    new.id,
    lower(hex(randomblob(16))),
    max(new.started, coalesce((SELECT max(moment) FROM identities), 0)),
    '[]',
    (SELECT json_group_array(key) FROM decisions
        WHERE topic = 'rename' AND NOT json_extract(value, '$.undone'))
);"""
# The cache forgets a game as soon as it changes, whichever program changes it.
_FORGET_SUMMARY = "DELETE FROM summaries WHERE game = {0};"
_TRIGGERS = {
    "game_added AFTER INSERT ON games": _IDENTIFY,
    "game_changed AFTER UPDATE ON games": _FORGET_SUMMARY.format("old.id"),
    "game_deleted AFTER DELETE ON games": _FORGET_SUMMARY.format("old.id"),
    "event_changed AFTER UPDATE ON events": _FORGET_SUMMARY.format("old.game"),
}


def connect(path: Path, mode: Literal["ro", "rw"]) -> sqlite3.Connection:
    """Never creates the file. Transactions are begun by hand."""
    return sqlite3.connect(_uri(path, mode), uri=True, isolation_level=None, check_same_thread=False)


def attach(db: sqlite3.Connection, path: Path, name: str) -> None:
    """Lets `db` read another database, as `name`."""
    db.execute(f"ATTACH ? AS {name}", (_uri(path, "ro"),))


def new_key() -> str:
    return secrets.token_urlsafe(16)


def create(data_dir: Path) -> None:
    """Builds the database under another name first, so a half-made one is never mistaken for damage."""
    with draft(data_dir) as path:
        with closing(connect(path, "rw")) as db:
            lay_out(db)
            db.execute("INSERT INTO the_table VALUES (?, NULL, 0)", (new_key(),))
        publish(path, data_dir / DATABASE)


def lay_out(db: sqlite3.Connection) -> None:
    """Makes the empty tables, in a draft that need not survive a crash."""
    db.executescript(f"""
        PRAGMA journal_mode=OFF;
        PRAGMA synchronous=OFF;
        PRAGMA application_id={APPLICATION_ID};
        PRAGMA user_version=1;
        {_FIRST_TABLES}
    """)
    upgrade(db)


def upgrade(db: sqlite3.Connection) -> None:
    """Brings an older database to this format. Call it in a transaction."""
    if lacking := _lacking(db):
        for table in lacking:
            db.execute(f"CREATE TABLE IF NOT EXISTS {table}")
        for dropped in _DROPPED:
            db.execute(f"DROP {dropped}")
        identify(db, source=db)
    for index in _INDEXES:
        db.execute(f"CREATE INDEX IF NOT EXISTS {index}")
    for trigger, body in _TRIGGERS.items():
        db.execute(f"CREATE TRIGGER IF NOT EXISTS {trigger} BEGIN {body} END")
    db.execute(f"PRAGMA user_version={FORMAT}")


def identify(db: sqlite3.Connection, source: sqlite3.Connection) -> None:
    """Gives `db` the identities and decisions of `source`, which has the same games in any format."""
    found = identities.read(source)
    identities.write(db, found)
    decisions.write(db, decisions.read(source, identities.uids(found)))


def read_as_current(db: sqlite3.Connection) -> None:
    """Lets this connection read an older database as if it were upgraded, without changing the file."""
    for table in _lacking(db):
        db.execute(_OLD_IDENTITIES if table.startswith("identities") else f"CREATE TEMP TABLE {table}")


def is_complete(db: sqlite3.Connection) -> bool:
    """Whether it has every table and column of its format."""
    read_as_current(db)
    columns = "SELECT name FROM pragma_table_info(?)"
    with closing(sqlite3.connect(":memory:")) as model:
        lay_out(model)
        model.text_factory = db.text_factory
        tables = model.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall()
        return all(
            db.execute(columns, table).fetchall() == model.execute(columns, table).fetchall()
            for table in tables
        )


def _lacking(db: sqlite3.Connection) -> list[str]:
    (found,) = db.execute("PRAGMA user_version").fetchone()
    return [table for added_in, tables in _ADDED_TABLES.items() if added_in > found for table in tables]


def _uri(path: Path, mode: str) -> str:
    return f"{path.absolute().as_uri()}?mode={mode}"
