"""Copies of one game: whether one goes on from another, and which counts if they were played on apart."""

import json
import sqlite3
from dataclasses import dataclass, replace
from typing import Self

from server.games import GAMES
from server.games.fields import Json
from server.store import decisions
from server.store.identities import Identity, derived_uid


def concealed(event: Json, *, with_keepers: bool = False) -> Json:
    """A stored reading with ones for its dice, marked as such, and with nothing else that tells of them.

    In a game `with_keepers`, what the camera saw of the dice before is public, and is needed for a replay.
    """
    if not event.get("faces"):
        return event
    if with_keepers:
        stayed = event.get("stayed", [])
        return {**event, "faces": [*[1] * (len(event["faces"]) - len(stayed)), *stayed], "concealed": True}
    kept = {key: value for key, value in event.items() if key not in ("stayed", "left", "aside")}
    return kept | {"faces": [1] * len(event["faces"]), "concealed": True}


@dataclass(frozen=True)
class Version:
    """One copy of a game, with its `setup` and each of its `moves` as the stored JSON."""

    id: int
    identity: Identity
    kind: str
    setup: str
    started: int
    finished: bool
    moves: tuple[str, ...]

    @classmethod
    def load(cls, db: sqlite3.Connection, game: int, identity: Identity) -> Self:
        query = "SELECT kind, setup, started, finished FROM games WHERE id = ?"
        kind, setup, started, finished = db.execute(query, (game,)).fetchone()
        bodies = db.execute("SELECT body FROM events WHERE game = ? ORDER BY number", (game,))
        return cls(game, identity, kind, setup, started, bool(finished), tuple(body for (body,) in bodies))

    def agrees_with(self, other: Self) -> bool:
        """Whether both have the same moves, as far as the shorter goes."""
        common = min(len(self.moves), len(other.moves))
        return self.identity.writers_of(common) == other.identity.writers_of(common) and all(
            own == theirs or self._differ_by_concealment(json.loads(own), json.loads(theirs))
            for own, theirs in zip(self.moves, other.moves, strict=False)
        )

    def completed_by(self, other: Self) -> Self:
        """With the further moves of a copy that it agrees with, and the hidden dice that either knows."""
        further = other if len(other.moves) > len(self.moves) else self
        pairs = zip(self.moves, other.moves, strict=False)
        common = tuple(own if own == theirs else min(own, theirs, key=_secrecy) for own, theirs in pairs)
        return replace(
            self,
            identity=self.identity._replace(writers=further.identity.writers),
            finished=further.finished,
            moves=common + further.moves[len(common) :],
        )

    def fingerprint(self, moves: int) -> str:
        """Tells its first `moves` from those of other versions. It does not depend on any dice."""
        masked = [concealed(json.loads(move)) for move in self.moves[:moves]]
        return derived_uid(self.identity.writers_of(moves), [sorted(move.items()) for move in masked])

    def _differ_by_concealment(self, one: Json, other: Json) -> bool:
        """A download of format 2 has its ones without the mark."""
        may_hide = self.kind not in GAMES or GAMES[self.kind].secret
        return may_hide and concealed(one) == concealed(other) and (_is_ones(one) or _is_ones(other))


def stored(db: sqlite3.Connection, uid: str) -> list[Version]:
    """The versions of a game in a database of this format."""
    rows = db.execute("SELECT * FROM identities WHERE uid = ? AND game IN (SELECT id FROM games)", (uid,))
    return [Version.load(db, game, Identity(*identity)) for game, *identity in rows.fetchall()]


def set_discarded(db: sqlite3.Connection, game: int, discarded: bool, now: int) -> None:
    """Discards a game, or makes this version of it the one that counts."""
    query = "SELECT uid, game IN discarded FROM identities WHERE game = ?"
    uid, was_discarded = db.execute(query, (game,)).fetchone() or ("", discarded)
    if was_discarded == discarded:
        return
    versions = stored(db, uid)
    (own,) = (version for version in versions if version.id == game)
    decision: dict[str, object] = {"discarded": discarded, "finished": own.finished}
    if len(versions) > 1 and not discarded:
        decision |= {"moves": len(own.moves), "fingerprint": own.fingerprint(len(own.moves))}
    decisions.make(db, decisions.GAME, uid, decision, now)
    _count_only(db, None if discarded else own, versions)


def settle(db: sqlite3.Connection, uid: str, versions: list[Version]) -> bool:
    """Lets at most one of a game's versions count. Returns whether that changed anything.

    It is the one that people chose, or else a finished one, or else the longest. That hangs on nothing but
    the versions and the latest decision, so merges give the same result in any order.
    """
    query = "SELECT value FROM decisions WHERE topic = ? AND key = ?"
    (value,) = db.execute(query, (decisions.GAME, uid)).fetchone() or ("{}",)
    decision = json.loads(value)

    def merit(version: Version) -> tuple[object, ...]:
        length = len(version.moves)
        chosen = "moves" in decision and version.fingerprint(decision["moves"]) == decision["fingerprint"]
        return chosen, version.finished, length, version.fingerprint(length), version.moves

    best = max(versions, key=merit) if len(versions) > 1 else versions[0]
    # A game that was given up here and played to its end elsewhere is a result all the same.
    is_discarded = decision.get("discarded") and (decision["finished"] or not best.finished)
    return _count_only(db, None if is_discarded else best, versions)


def _count_only(db: sqlite3.Connection, counted: Version | None, versions: list[Version]) -> bool:
    before = db.total_changes
    for version in versions:
        if version is counted:
            db.execute("DELETE FROM discarded WHERE game = ?", (version.id,))
        else:
            db.execute("INSERT OR IGNORE INTO discarded VALUES (?)", (version.id,))
    return db.total_changes > before


def _is_ones(event: Json) -> bool:
    return "concealed" in event or set(event.get("faces") or ()) == {1}


def _secrecy(move: str) -> tuple[bool, bool, int]:
    """Least for the copy of a move that tells the most of its dice."""
    event = json.loads(move)
    return "concealed" in event, _is_ones(event), -len(move)
