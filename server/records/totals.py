"""What all games with a result add up to: the standings, head-to-head, and the count of each face.

The store keeps the totals as JSON and adds each game once, so they are as quick with any number of games.
"""

from collections import defaultdict
from typing import Any

from server.games import GAMES
from server.games.fields import Json, name_key
from server.records.people import identity
from server.records.summaries import briefs, edition, is_unplayable, recorder_of, summarise
from server.store import Archive

_OUTCOMES = ("ahead", "behind", "level")


class Totals:
    def __init__(self, archive: Archive) -> None:
        self._sums = archive.totals(summarise, edition(), _add)

    @property
    def faces(self) -> list[int]:
        return list(self._sums.get("faces", [0] * 6))

    @property
    def unplayable(self) -> list[int]:
        """The ids of the finished games that had to be left out."""
        return list(self._sums.get("unplayable", []))

    def standings(self) -> dict[str, list[Json]]:
        """For each kind of game: people by wins, then by how few games they took. Computers follow."""
        return {kind: _ranked(list(self._sums.get("rows", {}).get(kind, {}).values())) for kind in GAMES}

    def head_to_head(self, player: Json, kind: str | None = None) -> list[Json]:
        """How often `player` finished ahead of, behind and level with each opponent."""
        met: defaultdict[str, list[Json]] = defaultdict(list)
        for each in [kind] if kind else GAMES:
            meetings = self._sums.get("meetings", {}).get(each, {}).get(identity(player), {})
            for who, (latest, *counts) in meetings.items():
                row = self._sums["rows"][each][who]
                met[who].append({**row, "latest": latest, **dict(zip(_OUTCOMES, counts, strict=True))})
        by_latest = sorted(met.values(), key=lambda rows: -max(row["latest"] for row in rows))
        return sorted(map(_opponent, by_latest), key=lambda row: -row["games"])


def bring_up_to_date(archive: Archive) -> None:
    """Called after each game, so that no page has months of them to work through."""
    next(briefs(archive), None)
    archive.totals(summarise, edition(), _add)


def unplayable(archive: Archive) -> list[int]:
    """The ids of the games that the records have to leave out."""
    unfinished = archive.summaries(summarise, edition(), only_unfinished=True)
    return sorted(Totals(archive).unplayable + [game["id"] for game in unfinished if is_unplayable(game)])


def _add(sums: dict[str, Any], game: Json) -> None:
    if is_unplayable(game):
        sums.setdefault("unplayable", []).append(game["id"])
    elif game["winners"]:
        sums["faces"] = list(map(sum, zip(sums.get("faces", [0] * 6), game["face_counts"], strict=True)))
        players = {identity(player): player for player in game["players"]}
        _add_to_standings(sums.setdefault("rows", {}).setdefault(game["kind"], {}), game)
        _add_meetings(sums.setdefault("meetings", {}).setdefault(game["kind"], {}), players, game["id"])


def _add_to_standings(rows: dict[str, Any], game: Json) -> None:
    alone = len(game["players"]) == 1
    for seat, entry in enumerate(game["players"]):
        row = rows.setdefault(identity(entry), {"games": 0, "alone": 0, "wins": 0})
        row.update(name=entry["name"], computer=entry["computer"])
        row["games"] += 1
        row["alone"] += alone
        row["wins"] += seat in game["winners"] and not alone
        recorder_of(game["kind"]).add_to_standing(row, entry)


def _add_meetings(meetings: dict[str, Any], players: dict[str, Json], game_id: int) -> None:
    """Each player's record against each other is the last game's id, then a count for each outcome."""
    for who, own in players.items():
        opponents = meetings.setdefault(who, {})
        for whom, other in players.items():
            if whom != who:
                record = opponents.setdefault(whom, [0, 0, 0, 0])
                lead = other["place"] - own["place"]
                record[0] = game_id
                record[1 if lead > 0 else 2 if lead < 0 else 3] += 1


def _ranked(rows: list[Json]) -> list[Json]:
    """Equals share a rank. A computer has none."""
    rated = [{**row, "win_rate": row["wins"] / max(row["games"] - row["alone"], 1)} for row in rows]
    rated.sort(key=lambda row: (bool(row["computer"]), -row["wins"], -row["win_rate"], name_key(row["name"])))
    ranks: dict[tuple[int, float], int] = {}
    return [
        {**row, "rank": None if row["computer"] else ranks.setdefault((row["wins"], row["win_rate"]), number)}
        for number, row in enumerate(rated, start=1)
    ]


def _opponent(rows: list[Json]) -> Json:
    """One opponent's records in several kinds of game, as one."""
    latest = max(rows, key=lambda row: row["latest"])
    counts = {outcome: sum(row[outcome] for row in rows) for outcome in _OUTCOMES}
    marked = {"computer": latest["computer"]} if latest["computer"] else {}
    return {"name": latest["name"], **marked, "games": sum(counts.values()), **counts}
