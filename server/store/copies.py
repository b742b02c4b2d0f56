"""The copies of the database in a data folder, and which games each of them holds."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from server.store import decisions, files, health, identities, schema
from server.store.errors import StoreError
from server.store.identities import Identity
from server.store.versions import Version

# Whether the other database's game has every move of this one to the letter, which is quick to tell.
_CONTINUES = """
SELECT NOT EXISTS (
    SELECT 1 FROM main.events AS own
    LEFT JOIN other.events AS theirs ON theirs.game = :twin AND theirs.number = own.number
    WHERE own.game = :game AND theirs.body IS NOT own.body
), length FROM main.games WHERE id = :game"""


@dataclass(frozen=True)
class Copy:
    """A sound database file. `latest` is when its last game was started, in Unix time."""

    path: Path
    games: int
    finished: int
    latest: int | None


def paths(data_dir: Path) -> list[Path]:
    """The backups, then whatever was set aside, each newest first."""
    folders = reversed(files.numbered(data_dir, files.SET_ASIDE).values())
    set_aside = [path for folder in folders for path in sorted(folder.glob("*.sqlite3"))]
    return files.backups(data_dir)[::-1] + set_aside


def examine(path: Path) -> Copy:
    """Reads the whole file. Raises `StoreError` if its games can't be used."""
    health.check_games(path)
    with health.examined(path) as db:
        row = db.execute("SELECT count(*), count(nullif(finished, 0)), max(started) FROM games").fetchone()
    return Copy(path, *row)


def fullest(data_dir: Path) -> Copy | None:
    """The sound copy with the most finished games. Among equals, the newest backup."""
    for path in sorted(paths(data_dir), key=_finished_games, reverse=True):
        try:
            return examine(path)
        except StoreError:
            continue
    return None


def only_in(path: Path, other: Path) -> list[int]:
    """The ids of the games in `path` that `other` lacks, wholly or in part, under whatever id."""
    with health.readable(path) as db, health.readable(other) as other_db, health.examined(path) as both:
        schema.attach(both, other, "other")
        twins: defaultdict[str, list[tuple[int, Identity]]] = defaultdict(list)
        for twin, theirs in identities.read(other_db).items():
            twins[theirs.uid].append((twin, theirs))

        def continues(game: int, own: Identity, twin: int, theirs: Identity) -> bool:
            to_the_letter, length = both.execute(_CONTINUES, {"game": game, "twin": twin}).fetchone()
            if to_the_letter:
                return own.writers_of(length) == theirs.writers_of(length)
            further = Version.load(other_db, twin, theirs)
            return len(further.moves) >= length and further.agrees_with(Version.load(db, game, own))

        return [
            game
            for game, own in identities.read(db).items()
            if not any(continues(game, own, *twin) for twin in twins[own.uid])
        ]


def has_later_decisions(path: Path, other: Path) -> bool:
    """Whether `path` knows of renames, discards or seasons that `other` does not."""

    def read(file: Path) -> list[decisions.Decision]:
        with health.readable(file) as db:
            return decisions.read(db, identities.uids(identities.read(db)))

    return bool(decisions.later(read(path), than=read(other)))


def _finished_games(path: Path) -> int:
    try:
        with health.examined(path) as db:
            return int(db.execute("SELECT count(*) FROM games WHERE finished").fetchone()[0])
    except StoreError:
        return -1
