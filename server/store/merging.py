"""Taking in what only another database has. Merging twice, or in another order, gives the same games."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from server.store import decisions, doubles, health, identities, versions
from server.store.versions import Version

# A running table plays on between the steps.
_GAMES_PER_STEP = 25


@dataclass
class Outcome:
    added: int = 0
    updated: int = 0
    """Games that went further, or that were discarded or brought back."""
    diverged: list[int] = field(default_factory=list)
    """The ids of new versions of games that had been played on differently."""
    decisions: int = 0
    """Renames, seasons and named house rules."""


class Merge:
    def __init__(self, source: sqlite3.Connection) -> None:
        self._source = source
        self._identities = identities.read(source)
        self._own_id: dict[int, int] = {}
        self._newly_decided: set[str] = set()
        self.outcome = Outcome()

    def steps(self) -> Iterator[Callable[[sqlite3.Connection], None]]:
        """Each is to be run in a transaction of the database that takes the games, and leaves it whole."""
        by_uid = defaultdict(list)
        for game, identity in self._identities.items():
            by_uid[identity.uid].append(game)
        games = list(by_uid.items())
        yield self._take_decisions
        for start in range(0, len(games), _GAMES_PER_STEP):
            yield partial(self._take_games, games[start : start + _GAMES_PER_STEP])
        yield doubles.settle

    def _take_decisions(self, db: sqlite3.Connection) -> None:
        theirs = decisions.read(self._source, identities.uids(self._identities))
        later = decisions.later(theirs, than=decisions.read(db, {}))
        decisions.write(db, later)
        self.outcome.decisions += sum(each.topic not in (decisions.GAME, decisions.IMPORT) for each in later)
        self._newly_decided = {each.key for each in later}
        if "saved_rules" in health.game_tables(self._source, "main"):
            rules = self._source.execute("SELECT * FROM saved_rules")
            added = db.executemany("INSERT OR IGNORE INTO saved_rules VALUES (?, ?, ?)", rules)
            self.outcome.decisions += added.rowcount

    def _take_games(self, games: list[tuple[str, list[int]]], db: sqlite3.Connection) -> None:
        for uid, ids in games:
            own = versions.stored(db, uid)
            before = own.copy()
            for game in ids:
                self._take(db, Version.load(self._source, game, self._identities[game]), own)
            if before and doubles.is_from_paper(db, own[0].id):  # The last step settles these.
                counts_otherwise = uid in self._newly_decided
            else:
                counts_otherwise = versions.settle(db, uid, own)
            if not before:
                self.outcome.added += 1
            elif len(own) > len(before):
                self.outcome.diverged += [version.id for version in own[len(before) :]]
            elif counts_otherwise or _lengths(own) != _lengths(before):
                self.outcome.updated += 1
        # An unfinished game that no longer counts gives way on the table to the version that does, if any.
        db.execute("""
            UPDATE the_table SET current_game = (
                SELECT other.game FROM identities AS own JOIN identities AS other USING (uid)
                WHERE own.game = current_game AND other.game NOT IN discarded
            ) WHERE current_game IN discarded AND NOT (SELECT finished FROM games WHERE id = current_game)
        """)

    def _take(self, db: sqlite3.Connection, theirs: Version, own: list[Version]) -> None:
        """Completes the version in `own` that it agrees with, or adds it as another."""
        agreeing = [version for version in own if version.agrees_with(theirs)]
        if agreeing:
            old = max(agreeing, key=lambda version: len(version.moves))
        else:
            own.append(old := self._add_without_moves(db, theirs))
        new = own[own.index(old)] = old.completed_by(theirs)
        self._own_id[theirs.id] = new.id
        if new != old:
            known = set(enumerate(old.moves))
            moves = [(new.id, *move) for move in enumerate(new.moves) if move not in known]
            db.executemany("REPLACE INTO events VALUES (?, ?, ?)", moves)
            db.execute(
                "UPDATE games SET length = ?, finished = ? WHERE id = ?",
                (len(new.moves), new.finished, new.id),
            )
            identities.write(db, {new.id: new.identity})

    def _add_without_moves(self, db: sqlite3.Connection, theirs: Version) -> Version:
        setup = json.loads(theirs.setup)
        if (earlier := self._own_id.get(setup.pop("rematch_of", None))) is not None:
            setup["rematch_of"] = earlier
        row = (theirs.kind, decisions.encode(setup), theirs.started, theirs.finished)
        (game,) = db.execute(
            "INSERT INTO games (kind, setup, started, finished) VALUES (?, ?, ?, ?) RETURNING id", row
        ).fetchone()
        identities.write(db, {game: theirs.identity})
        return Version(game, theirs.identity, *row, moves=())


@contextmanager
def merge_from(path: Path) -> Iterator[Merge]:
    """Raises `DamagedError` if the file is no sound database of a table."""
    health.check_games(path)
    with health.readable(path) as source:
        yield Merge(source)


def _lengths(own: list[Version]) -> list[int]:
    return [len(version.moves) for version in own]
