"""Whether a database may be used. Nothing here changes it."""

import sqlite3
import struct
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from server.store import schema
from server.store.errors import DamagedError, StoreError, explained
from server.store.files import DATABASE

# The magic string, user_version, application_id and the zeros after it: see sqlite.org/fileformat.html.
_HEADER = struct.Struct(">16s 44x i 4x i 20s")
_MAGIC = b"SQLite format 3\0"
# Formats are counted from 1, so a larger number than this is a damaged header.
_LAST_LIKELY_FORMAT = 1000
# The tables that can't be made again, each with the first format that has it.
_GAME_TABLES = {
    "the_table": 1,
    "games": 1,
    "events": 1,
    "discarded": 2,
    "identities": 3,
    "decisions": 3,
    "saved_rules": 3,
}
# SQLite checks only the file's structure. Each of these finds a row whose contents are wrong.
_WRONG_ROWS = (
    "SELECT 1 FROM games WHERE NOT json_valid(setup) OR setup NOT LIKE '{%' OR typeof(started) != 'integer'",
    "SELECT 1 FROM events WHERE NOT json_valid(body)",
    "SELECT 1 FROM games WHERE length != (SELECT count(*) FROM events WHERE game = id)",
)
_WRONG_ROWS_OF_FORMAT_3 = (
    "SELECT 1 FROM games WHERE id NOT IN (SELECT game FROM identities)",
    "SELECT 1 FROM identities WHERE NOT (json_valid(writers) AND json_valid(renames))",
    "SELECT 1 FROM decisions WHERE NOT json_valid(value)",
)


def check(data_dir: Path) -> None:
    """Raises `StoreError` if the folder's database is damaged or too new. Safe beside a running table."""
    path = data_dir / DATABASE
    with explained():
        if path.exists():
            check_format(path)
            check_pages(path)


def check_header(path: Path) -> None:
    """Refuses a newer file before SQLite has put its journals beside it.

    Closing a file drops all of a process's locks on it, so call this only while it has no connection.
    """
    with path.open("rb") as file:
        header = file.read(_HEADER.size)
    if len(header) == _HEADER.size:
        magic, found, application, zeros = _HEADER.unpack(header)
        if magic != _MAGIC or any(zeros):
            raise DamagedError
        _refuse_newer(path, found, application)


def check_format(path: Path) -> None:
    with examined(path) as db:
        found, application = db.execute("SELECT * FROM pragma_user_version, pragma_application_id").fetchone()
        _refuse_newer(path, found, application)
        if application != schema.APPLICATION_ID or not 1 <= found <= schema.FORMAT:
            raise DamagedError
        if not db.execute("SELECT key, current_game, version_ceiling FROM the_table").fetchone():
            raise DamagedError


def check_pages(path: Path) -> None:
    """Reads the whole file."""
    with examined(path) as db:
        if db.execute("PRAGMA quick_check(1)").fetchone() != (b"ok",) or not schema.is_complete(db):
            raise DamagedError
        _check_rows(db)


def check_games(path: Path) -> None:
    """Reads only what could not be made again or done without: neither the caches nor the pictures."""
    check_format(path)
    with examined(path) as db:
        for table in game_tables(db, "main"):
            if db.execute(f"PRAGMA quick_check({table})").fetchone() != (b"ok",):
                raise DamagedError
        _check_rows(db)


def game_tables(db: sqlite3.Connection, name: str) -> list[str]:
    """The tables that hold the games, in the database that is attached under `name`."""
    (found,) = db.execute(f"PRAGMA {name}.user_version").fetchone()
    return [table for table, since in _GAME_TABLES.items() if since <= found]


@contextmanager
def examined(path: Path) -> Iterator[sqlite3.Connection]:
    """A read-only connection to a file that may hold anything. Text comes as bytes."""
    with damage_explained(), closing(schema.connect(path, "ro")) as db:
        db.text_factory = bytes
        yield db


@contextmanager
def readable(path: Path) -> Iterator[sqlite3.Connection]:
    """One snapshot of a file of any format, with text as text."""
    with examined(path) as db:
        db.text_factory = bytes.decode
        db.execute("BEGIN")
        yield db


@contextmanager
def damage_explained() -> Iterator[None]:
    """Also counts as damage what SQLite reports as a mere error, such as a garbled header or schema."""
    with explained():
        try:
            yield
        except UnicodeDecodeError as error:
            raise DamagedError from error
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_ERROR:
                raise DamagedError from error
            raise


def _check_rows(db: sqlite3.Connection) -> None:
    queries = _WRONG_ROWS + (_WRONG_ROWS_OF_FORMAT_3 if "identities" in game_tables(db, "main") else ())
    if any(db.execute(query).fetchone() for query in queries):
        raise DamagedError


def _refuse_newer(path: Path, found: int, application: int) -> None:
    if application == schema.APPLICATION_ID and schema.FORMAT < found <= _LAST_LIKELY_FORMAT:
        raise StoreError(
            "%(path)s was written by a newer dicetable (format %(found)d; this one reads up to %(known)d) "
            "and has been left as it is. Upgrade dicetable, or choose another --data-dir. "
            "If no newer one has run here, the file is damaged: run `dicetable restore`.",
            path=path,
            found=found,
            known=schema.FORMAT,
        )
