"""Whole copies of the database: making, rotating, restoring and merging them."""

import errno
import json
import os
import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from server.store import copies, decisions, files, health, identities, losses, schema
from server.store.archive import StoredGame
from server.store.decisions import encode
from server.store.errors import DamagedError, StoreError, explained
from server.store.files import backups
from server.store.merging import Outcome, merge_from

__all__ = ["back_up", "backups", "merge", "rebuild", "require_room", "restore", "write_games", "writing"]

KEPT = 10
# A backup never takes the last of the disk from the game.
_ROOM_FOR_PLAY = 16 * 2**20
# A move's commit waits for whatever the disk is writing, so a copy reaches it in small pieces.
_PAGES_AT_A_TIME = 32


def back_up(data_dir: Path) -> None:
    """Adds a checked copy, and only then drops old ones."""
    folder = data_dir / files.BACKUPS
    with explained():
        require_room(data_dir)
        folder.mkdir(mode=0o700, exist_ok=True)
        with files.draft(folder) as copy:
            _copy(data_dir / files.DATABASE, copy)
            files.publish(copy, files.next_numbered(folder, files.BACKUP))
        _rotate(backups(data_dir)[::-1])


def write_games(data_dir: Path, target: Path, games: Iterable[StoredGame]) -> None:
    """Makes a database of just these games of the table, with a key of its own and no game on the table."""
    with explained():
        require_room(data_dir)
        target.touch(mode=0o600)
        with closing(schema.connect(target, "rw")) as db:
            schema.lay_out(db)
            db.execute("BEGIN")
            db.execute("INSERT INTO the_table VALUES (?, NULL, 0)", (schema.new_key(),))
            lengths = {}
            for game in games:
                lengths[game.id] = len(game.events)
                db.execute(
                    "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?)",
                    (game.id, game.kind, encode(game.setup), game.started, len(game.events), game.finished),
                )
                events = [(game.id, number, encode(event)) for number, event in enumerate(game.events)]
                db.executemany("INSERT INTO events VALUES (?, ?, ?)", events)
                db.execute("INSERT INTO discarded SELECT ? WHERE ?", (game.id, game.discarded))
            with health.readable(data_dir / files.DATABASE) as source:
                for game_id, identity in identities.read(source).items():
                    if game_id in lengths:
                        writers = json.dumps(identity.writers_of(lengths[game_id]))
                        identities.write(db, {game_id: identity._replace(writers=writers)})
                decisions.write(db, decisions.read(source, {}))
                rules = source.execute("SELECT * FROM saved_rules")
                db.executemany("INSERT INTO saved_rules VALUES (?, ?, ?)", rules)
            db.execute("COMMIT")


def require_room(data_dir: Path, size: int | None = None) -> None:
    """Raises `OSError` unless `size` more bytes, or one more copy of the database, leave room for play."""
    size = (data_dir / files.DATABASE).stat().st_size if size is None else size
    if shutil.disk_usage(data_dir).free < size + _ROOM_FOR_PLAY:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def restore(data_dir: Path, backup: Path) -> Path | None:
    """Puts a backup in the database's place. Returns the folder that now holds what was there."""
    database = data_dir / files.DATABASE
    with explained(), files.locked(data_dir), files.draft(data_dir) as copy:
        with _refusing_damage(backup):
            rebuild(backup, copy)
        _keep_versions_rising(database, copy)
        _give_to_folder_owner(copy)
        replaced = files.set_aside(data_dir)
        files.publish(copy, database)
        losses.forget(data_dir)
    return replaced


def merge(data_dir: Path, backup: Path) -> Outcome:
    """Takes in what the backup has and the database lacks: all of it, or nothing."""
    with explained(), files.locked(data_dir), ExitStack() as stack:
        with _refusing_damage(backup):
            merging = stack.enter_context(merge_from(backup))
        with writing(data_dir) as db:
            db.execute("BEGIN IMMEDIATE")
            for step in merging.steps():
                step(db)
    return merging.outcome


@contextmanager
def writing(data_dir: Path) -> Iterator[sqlite3.Connection]:
    """A command's connection, which commits in the end. Under sudo it leaves no file that belongs to root."""
    database = data_dir / files.DATABASE
    with explained():
        if not database.exists():
            with files.locked(data_dir):
                if losses.had_games(data_dir):
                    raise StoreError(
                        "The database is missing. First run: %(command)s",
                        command=losses.restore_command(data_dir),
                    )
                schema.create(data_dir)
                _give_to_folder_owner(database)
        health.check_format(database)
        with closing(schema.connect(database, "rw")) as db, db:
            db.execute("BEGIN IMMEDIATE")
            schema.upgrade(db)
            db.execute("COMMIT")
            yield db


def rebuild(source: Path, target: Path, *, extras: tuple[str, ...] = ("pictures", "summaries")) -> None:
    """Fills the empty file `target` with the games of `source`, and those of the `extras` that are sound."""
    health.check_games(source)
    with explained(), closing(schema.connect(target, "rw")) as db:
        schema.lay_out(db)
        schema.attach(db, source, "source")
        for table in health.game_tables(db, "source"):
            db.execute(f"REPLACE INTO main.{table} SELECT * FROM source.{table}")
        with health.readable(source) as old:
            schema.identify(db, old)
        for table in extras:
            with suppress(DamagedError), health.damage_explained():
                if db.execute(f"PRAGMA source.quick_check({table})").fetchone() == ("ok",):
                    db.execute(f"INSERT OR IGNORE INTO main.{table} SELECT * FROM source.{table}")
    health.check_pages(target)


@contextmanager
def _refusing_damage(backup: Path) -> Iterator[None]:
    try:
        yield
    except DamagedError:
        raise StoreError(
            "%(path)s is damaged or is no dice table backup, so nothing was changed. "
            "`dicetable restore --list` shows the others.",
            path=backup,
        ) from None


def _copy(source: Path, target: Path) -> None:
    with (
        target.open("r+b") as file,
        closing(schema.connect(source, "ro")) as old,
        closing(schema.connect(target, "rw")) as new,
    ):
        new.executescript(
            f"PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size={_PAGES_AT_A_TIME}"
        )
        # One snapshot throughout, or each move would make the copy begin again.
        old.executescript("BEGIN; SELECT 1 FROM the_table")
        old.backup(new, pages=_PAGES_AT_A_TIME, progress=lambda *_: os.fsync(file.fileno()))
        # The copy inherits WAL mode, in which merely reading it would litter its folder.
        new.execute("PRAGMA journal_mode=DELETE")
    health.check_pages(target)


def _rotate(newest_first: list[Path]) -> None:
    """Beyond the newest few, a backup stays only while it is the last copy of some game."""
    kept = newest_first[:KEPT]
    witnesses = kept[:1]
    for old in newest_first[KEPT:]:
        if any(_holds_all_of(newer, old) for newer in witnesses):
            old.unlink()
        else:
            witnesses.append(old)


def _holds_all_of(newer: Path, old: Path) -> bool:
    try:
        return not copies.only_in(old, newer)
    except StoreError:
        return False


def _keep_versions_rising(database: Path, copy: Path) -> None:
    with suppress(StoreError), health.examined(database) as old:
        ceilings = old.execute("SELECT version_ceiling FROM the_table").fetchall()
        with closing(schema.connect(copy, "rw")) as new:
            new.executemany("UPDATE the_table SET version_ceiling = max(version_ceiling, ?)", ceilings)


def _give_to_folder_owner(path: Path) -> None:
    """After `sudo dicetable restore`, the service's user must still be able to write."""
    if os.name == "posix" and os.geteuid() == 0:
        folder = path.parent.stat()
        for made in (path, path.with_name(files.LOCK)):
            os.chown(made, folder.st_uid, folder.st_gid, follow_symlinks=False)
