"""The house rules that a table has saved under names of its own."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import TypeAlias

from server.games.fields import Json, name_key
from server.games.refusals import N_, Illegal

MOST_SAVED = 50

Connect: TypeAlias = Callable[[], AbstractContextManager[sqlite3.Connection]]


@dataclass(frozen=True)
class SavedRules:
    """Names that differ only in case are one name, whatever the game."""

    snapshot: Connect
    transaction: Connect

    def all(self) -> list[Json]:
        """Each set's `name`, `kind` and `rules`, by name."""
        with self.snapshot() as db:
            rows = db.execute("SELECT name, kind, rules FROM saved_rules WHERE json_valid(rules)").fetchall()
        rows.sort(key=lambda row: name_key(row[0]))
        return [{"name": name, "kind": kind, "rules": json.loads(rules)} for name, kind, rules in rows]

    def save(self, name: str, kind: str, rules: Json) -> None:
        """Replaces this game's set of that name, but never another game's. Raises a `Refusal`."""
        with self.transaction() as db:
            if set(_take_out(db, name)) - {kind}:
                message = N_("Another game has rules that are called %(name)s. Choose another name.")
                raise Illegal(message, name=name)
            if db.execute("SELECT count(*) FROM saved_rules").fetchone()[0] >= MOST_SAVED:
                raise Illegal(
                    N_("At most %(most)s sets of rules can be saved. Delete one first."), most=MOST_SAVED
                )
            db.execute("INSERT INTO saved_rules VALUES (?, ?, ?)", (name, kind, json.dumps(rules)))

    def delete(self, name: str) -> None:
        """Raises a `Refusal` if there is no such set."""
        with self.transaction() as db:
            if not _take_out(db, name):
                raise Illegal(N_("No rules are saved as %(name)s."), name=name)


def _take_out(db: sqlite3.Connection, name: str) -> list[str]:
    """Deletes the sets of this name, and returns their kinds. A merge may have brought two spellings."""
    rows = db.execute("SELECT name, kind FROM saved_rules").fetchall()
    found = {spelt: kind for spelt, kind in rows if name_key(spelt) == name_key(name)}
    db.executemany("DELETE FROM saved_rules WHERE name = ?", [(spelt,) for spelt in found])
    return list(found.values())
