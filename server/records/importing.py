"""Holds results from paper against the records: which are new, whose they are, and which look like slips."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from server.games.fields import Json
from server.records.periods import local_date
from server.records.summaries import date_of, described, edition, is_unplayable, summarise, utc_time
from server.store import Archive, decisions
from server.store.doubles import facts
from server.store.names import Rename, key_of
from server.store.paper import PaperGame

Mark = tuple[object, ...]
"""Two games that share one are the same. Its first item says how sure that is."""
_BY_UID, _BY_START, _BY_FACTS = range(3)


@dataclass
class Comparison:
    new: list[PaperGame] = field(default_factory=list)
    """Those that the table does not have, ready to be stored."""
    new_names: list[str] = field(default_factory=list)
    """The people whom the records do not know, which is where a slip of the pen shows."""
    taken_as: dict[str, str] = field(default_factory=dict)
    """Each name that was renamed or merged away, and its person."""
    similar: list[Json] = field(default_factory=list)
    """Earlier results from paper that are not among these, and that a new one may be meant to correct."""


class Records:
    """The games that results are held against. Discarded ones count as known, unless `only_counting`."""

    def __init__(self, archive: Archive, *, only_counting: bool = False) -> None:
        self._names, self._uids = archive.names(), archive.originals()
        self._ids: defaultdict[Mark, list[int]] = defaultdict(list)
        self._on_paper: defaultdict[Mark, list[Json]] = defaultdict(list)
        self._people: set[str] = set()
        gone = archive.withdrawn() | archive.superseded().keys()
        for discarded in (False,) if only_counting else (False, True):
            for brief in archive.summaries(summarise, edition(), discarded=discarded):
                if not is_unplayable(brief) and brief["id"] not in gone:
                    self._note(brief, counts=not discarded)
        self._former = self._names.former(self._people)

    def compare(self, games: Sequence[PaperGame]) -> Comparison:
        """Each stored game stands for one at most, as an evening may well have two games that end alike."""
        twins: dict[int, int] = {}
        matched: set[int] = set()
        marks = [list(self._marks(game)) for game in games]
        for sureness in (_BY_UID, _BY_START, _BY_FACTS):
            for index, own in enumerate(marks):
                ids = (each for mark in own if mark[0] == sureness for each in self._ids.get(mark, ()))
                if index not in twins and (twin := next((each for each in ids if each not in matched), None)):
                    twins[index] = twin
                    matched.add(twin)
        found = Comparison()
        new_names: dict[str, str] = {}
        for game in (game for index, game in enumerate(games) if index not in twins):
            found.new.append(self.prepared(game))
            found.taken_as |= self.taken_as(game)
            players = self._players_now(game)
            new_names |= {key_of(each["name"]): each["name"] for each in players if not each["computer"]}
            year, month, day = game.date.split("-")
            swapped = facts(game.kind, f"{year}-{day}-{month}", players)
            for mark in (_line_up(game.kind, game.date, players), swapped):
                for earlier in self._on_paper.pop(mark, ()):
                    if earlier["id"] not in matched:
                        matched.add(earlier["id"])
                        found.similar.append(earlier)
        found.new_names = [name for key, name in new_names.items() if key not in self._people]
        return found

    def prepared(self, game: PaperGame) -> PaperGame:
        """It keeps its names as written, and is marked as older than the renames that lead to its people."""
        pending = {rename.id for way in self._ways(game).values() for rename in way}
        return replace(
            game, renames=tuple(each.id for each in self._names.in_force if each.id not in pending)
        )

    def taken_as(self, game: PaperGame) -> dict[str, str]:
        return {name: way[-1].to for name, way in self._ways(game).items()}

    def _ways(self, game: PaperGame) -> dict[str, list[Rename]]:
        """A former name does not lead to somebody who has another seat in the game."""
        seated = {key_of(each["name"]): each["name"] for each in game.players if not each["computer"]}
        return {
            name: way
            for key, name in seated.items()
            if (way := self._former.get(key))
            and not {key_of(each.to) for each in way} & (seated.keys() - {key})
        }

    def _players_now(self, game: PaperGame) -> list[Json]:
        now = self.taken_as(game)
        return [{**each, "name": now.get(each["name"], each["name"])} for each in game.players]

    def _marks(self, game: PaperGame) -> Iterator[Mark]:
        if game.copy_of:
            yield _BY_UID, game.copy_of
        if game.exported:
            for mark in _by_start(game.kind, utc_time(game.started), game.exported, game.players):
                yield *mark, bool(game.copy_of)
        for players in (game.players, self._players_now(game)):
            yield _BY_FACTS, *facts(game.kind, game.date, players)

    def _note(self, brief: Json, *, counts: bool) -> None:
        kind, day, now = brief["kind"], date_of(brief), self._names.of(brief["id"], brief["players"])
        if counts:
            self._people.update(key_of(each["name"]) for each in now if not each["computer"])
        if not brief["winners"]:
            return
        marks: set[Mark] = {(_BY_UID, self._uids.get(brief["id"]))}
        for players in (brief["players"], now):
            marks.add((_BY_FACTS, *facts(kind, day, players)))
            if not brief["on_paper"] or brief["exported"]:
                # The start decides only where the row or the stored result came without a uid.
                row_has_uid = (False, True) if brief["on_paper"] and not brief.get("copy_of") else (False,)
                by_start = _by_start(kind, brief["started"], brief["id"], players)
                marks.update((*mark, each) for mark in by_start for each in row_has_uid)
        for mark in marks:
            self._ids[mark].append(brief["id"])
        if counts and brief["on_paper"]:
            for mark in (_line_up(kind, day, now), facts(kind, day, now)):
                self._on_paper[mark].append(described(brief))


def imports(archive: Archive) -> Json:
    """Those that can be undone, latest first."""
    made, stamps = archive.decided(decisions.IMPORT), archive.decided_at(decisions.IMPORT)
    return {
        "imports": [
            {"id": key, "date": local_date(stamps[key]), "games": len(made[key]["games"])}
            for key in sorted(made, key=stamps.__getitem__, reverse=True)
        ]
    }


def _by_start(kind: str, started: str, game_id: int, players: Sequence[Json]) -> Iterator[Mark]:
    """An export may be older than a rename, or than an edit."""
    yield _BY_START, kind, started, *(player["score"] for player in players)
    yield _BY_START, kind, started, game_id, *(key_of(player["name"]) for player in players)


def _line_up(kind: str, day: str, players: Sequence[Json]) -> Mark:
    return kind, day, *sorted(key_of(player["name"]) for player in players)
