"""The database's format. docs/data.md describes it."""

import secrets
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Literal

from server.store.files import DATABASE, draft, publish

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"DICE")

_TABLES = """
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


def connect(path: Path, mode: Literal["ro", "rw"]) -> sqlite3.Connection:
    """Never creates the file. Transactions are begun by hand."""
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    return sqlite3.connect(uri, uri=True, isolation_level=None, check_same_thread=False)


def create(data_dir: Path) -> None:
    """Builds the database under another name first, so a half-made one is never mistaken for damage."""
    with draft(data_dir) as path:
        with closing(connect(path, "rw")) as db:
            db.executescript(f"""
                PRAGMA journal_mode=OFF;
                PRAGMA synchronous=OFF;
                PRAGMA application_id={APPLICATION_ID};
                PRAGMA user_version={FORMAT};
                {_TABLES}
            """)
            db.execute("INSERT INTO the_table VALUES (?, NULL, 0)", (secrets.token_urlsafe(16),))
        publish(path, data_dir / DATABASE)
