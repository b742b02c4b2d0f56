"""Every finished game's result and the ratings after it, in memory, so that any period is quick to add up."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from server.games.fields import Json
from server.records.people import identity
from server.records.ratings import Ratings, Skill
from server.records.summaries import date_of, edition, is_unplayable, recorder_of, summarise
from server.store import Store
from server.store.archive import BATCH
from server.store.names import Names, Rename


class Seat(NamedTuple):
    """How one player did in one game."""

    who: str
    name: str
    """As renames have left it."""
    entry: Json
    """The `name` as typed, `computer`, `score`, `place`, and if it `has_figures` the game's own."""
    won: bool
    ahead: float | None
    """The share of opponents that they finished ahead of, a level one counting half. None if alone."""
    skill: Skill | None
    """After this game."""


@dataclass(frozen=True, slots=True)
class Result:
    """A finished game. One that can't be replayed has no `kind`, and one with no winner no `seats`."""

    id: int
    moves: int
    kind: str = ""
    date: str = ""
    scored_in: str = ""
    face_counts: Sequence[int] = ()
    players: Sequence[Json] = ()
    winners: Sequence[int] = ()
    seats: Sequence[Seat] = ()


class Ledger:
    """It follows one store, and works again only through the games from the first that has changed."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._revision: tuple[object, int] = (None, 0)
        self._renames: tuple[Rename, ...] = ()
        self._results: list[Result] = []

    def results(self, store: Store) -> list[Result]:
        """Oldest first, without the discarded games."""
        with self._lock:
            contents, changes = store.revision()
            revision = ((contents, edition()), changes)
            if revision != self._revision:
                self._catch_up(store, self._results if revision[0] == self._revision[0] else [])
                self._revision = revision
            return self._results

    def _catch_up(self, store: Store, known: list[Result]) -> None:
        games, names, same = store.finished(), store.names(), 0
        if names.renames == self._renames:
            pairs = enumerate(zip(known, games, strict=False))
            changed = (index for index, (old, game) in pairs if (old.id, old.moves) != game)
            same = next(changed, min(len(known), len(games)))
        results = known[:same]
        ratings = Ratings({(each.kind, seat.who): seat.skill for each in results for seat in each.seats})
        results += (_seated(each, names, ratings) for each in _read(store, games[same:], known[same:]))
        self._results, self._renames = results, names.renames


def _read(store: Store, games: list[tuple[int, int]], known: list[Result]) -> Iterator[Result]:
    found = {(result.id, result.moves): result for result in known}
    for start in range(0, len(games), BATCH):
        store.revision()  # raises if the table is shutting down
        batch = games[start : start + BATCH]
        if lacking := {game_id: moves for game_id, moves in batch if (game_id, moves) not in found}:
            for brief in store.summaries_of(list(lacking), summarise, edition(), full=False):
                found[brief["id"], lacking[brief["id"]]] = _result(brief, lacking[brief["id"]])
        yield from (found[game] for game in batch if game in found)


def _result(brief: Json, moves: int) -> Result:
    if is_unplayable(brief):
        return Result(brief["id"], moves)
    recorder = recorder_of(brief["kind"])
    figures_of = recorder.paper_figures if brief["on_paper"] else recorder.figures
    players = tuple(_entry(player, figures_of(player)) for player in brief["players"])
    faces, winners = tuple(brief["face_counts"]), tuple(brief["winners"])
    return Result(
        brief["id"], moves, brief["kind"], date_of(brief), brief["scored_in"], faces, players, winners
    )


def _entry(player: Json, figures: Json | None) -> Json:
    common = {key: player[key] for key in ("name", "computer", "score", "place")}
    return {**common, **(figures or {}), "has_figures": figures is not None}


def _seated(result: Result, names: Names, ratings: Ratings) -> Result:
    if not result.winners:
        return result
    players = names.of(result.id, result.players)
    everyone, places = list(map(identity, players)), [player["place"] for player in players]
    skills, opponents = ratings.after(result.kind, everyone, places), len(players) - 1
    seats = []
    for seat, place in enumerate(places):
        beaten = sum(other > place for other in places) + (places.count(place) - 1) / 2
        won, ahead = (seat in result.winners, beaten / opponents) if opponents else (False, None)
        name, entry = players[seat]["name"], result.players[seat]
        seats.append(Seat(everyone[seat], name, entry, won, ahead, skills[seat]))
    return replace(result, seats=tuple(seats))
