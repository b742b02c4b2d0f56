"""Whether a database may be used. Nothing here changes it."""

import sqlite3
import struct
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from server.store import schema
from server.store.errors import DamagedError, StoreError, explained
from server.store.files import DATABASE

# user_version and application_id, where sqlite.org/fileformat.html puts them.
_HEADER = struct.Struct(">60x i 4x i")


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
        _refuse_newer(path, *_HEADER.unpack(header))


def check_format(path: Path) -> None:
    with _examined(path) as db:
        found, application = db.execute("SELECT * FROM pragma_user_version, pragma_application_id").fetchone()
        _refuse_newer(path, found, application)
        if application != schema.APPLICATION_ID or found < 1:
            raise DamagedError
        if not db.execute("SELECT key, current_game, version_ceiling FROM the_table").fetchone():
            raise DamagedError


def check_pages(path: Path) -> None:
    """Reads the whole file. SQLite checks only its structure, so the JSON inside is checked too."""
    with _examined(path) as db:
        if db.execute("PRAGMA quick_check(1)").fetchone() != (b"ok",):
            raise DamagedError
        for table, column in (("games", "setup"), ("events", "body")):
            if db.execute(f"SELECT 1 FROM {table} WHERE NOT json_valid({column})").fetchone():
                raise DamagedError


@contextmanager
def _examined(path: Path) -> Iterator[sqlite3.Connection]:
    """Also counts as damage what SQLite reports as a mere error, such as a garbled header or schema."""
    with explained(), closing(schema.connect(path, "ro")) as db:
        db.text_factory = bytes
        try:
            yield db
        except UnicodeDecodeError as error:
            raise DamagedError from error
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_ERROR:
                raise DamagedError from error
            raise


def _refuse_newer(path: Path, found: int, application: int) -> None:
    if application == schema.APPLICATION_ID and found > schema.FORMAT:
        raise StoreError(
            "%(path)s was written by a newer dicetable (format %(found)d; this one reads up to %(known)d) "
            "and has been left as it is. Upgrade dicetable, or choose another --data-dir.",
            path=path,
            found=found,
            known=schema.FORMAT,
        )
