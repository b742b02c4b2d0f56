"""What the results of a period add up to: standings, head-to-head, one player's record and the faces."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from server.games import GAMES
from server.games.fields import Json, name_key
from server.records.ledger import Result, Seat
from server.records.people import identity
from server.records.periods import Period
from server.records.ratings import rating
from server.records.summaries import recorder_of

BEST_NAMED = 5
RECENT_RESULTS = 100


def within(results: Sequence[Result], period: Period, kind: str | None = None) -> list[Result]:
    """The games with a winner in that period."""
    return [each for each in results if each.seats and each.date in period and kind in (None, each.kind)]


def standings(results: Sequence[Result]) -> dict[str, list[Json]]:
    """For each kind of game, its players in the order of their rank. Computers follow."""
    seats: dict[str, defaultdict[str, list[Seat]]] = {kind: defaultdict(list) for kind in GAMES}
    for result in results:
        players = seats[result.kind]
        for seat in result.seats:
            players[seat.who].append(seat)
    return {kind: _ranked([_row(kind, own) for own in players.values()]) for kind, players in seats.items()}


def head_to_head(results: Sequence[Result], player: Json) -> list[Json]:
    """How often `player` finished ahead of, behind and level with each opponent."""
    met: dict[str, dict[str, Any]] = {}
    for result, own in reversed(_seats_of(results, player)):
        for other in result.seats:
            if other is own:
                continue
            if other.who not in met:
                marked = {"computer": other.entry["computer"]} if other.entry["computer"] else {}
                met[other.who] = {
                    "name": other.name,
                    **marked,
                    "games": 0,
                    "ahead": 0,
                    "behind": 0,
                    "level": 0,
                }
            lead = other.entry["place"] - own.entry["place"]
            met[other.who]["games"] += 1
            met[other.who]["ahead" if lead > 0 else "behind" if lead < 0 else "level"] += 1
    return sorted(met.values(), key=lambda row: -row["games"])


def record(results: Sequence[Result], player: Json) -> Json:
    """For each kind that `player` has played: their standing, their latest results and their best."""
    own = _seats_of(results, player)
    kinds = {}
    for kind in GAMES:
        if played := [(result, seat) for result, seat in own if result.kind == kind]:
            scored = [each for each in reversed(played) if each[0].scored_in == "points"]
            best = sorted(scored, key=lambda each: -each[1].entry["score"])[:BEST_NAMED]
            kinds[kind] = {
                "standing": _row(kind, [seat for _, seat in played]),
                "results": [_outcome(*each) for each in played[-RECENT_RESULTS:]],
                "best": [_outcome(*each) for each in best],
            }
    return {
        "name": own[-1][1].name if own else player["name"],
        "computer": player["computer"],
        "kinds": kinds,
    }


def face_counts(results: Sequence[Result]) -> list[int]:
    return list(map(sum, zip([0] * 6, *(each.face_counts for each in results if each.seats), strict=True)))


def _seats_of(results: Sequence[Result], player: Json) -> list[tuple[Result, Seat]]:
    who = identity(player)
    return [(result, seat) for result in results for seat in result.seats if seat.who == who]


def _outcome(result: Result, seat: Seat) -> Json:
    return {
        "id": result.id,
        "date": result.date,
        "seat": [each.who for each in result.seats].index(seat.who),
        "score": seat.entry["score"],
        "scored_in": result.scored_in,
        "place": seat.entry["place"],
        "players": len(result.seats),
        "won": seat.won,
        "rating": rating(seat.skill),
    }


def _row(kind: str, seats: list[Seat]) -> Json:
    recorder, latest = recorder_of(kind), seats[-1]
    figures: dict[str, Any] = {}
    for seat in seats:
        if seat.entry["has_figures"]:
            recorder.add_to_standing(figures, seat.entry)
    ahead = [seat.ahead for seat in seats if seat.ahead is not None]
    wins, contested = sum(seat.won for seat in seats), max(len(ahead), 1)
    return {
        **figures,
        "has_figures": bool(figures),
        "name": latest.name,
        "computer": latest.entry["computer"],
        "games": len(seats),
        "alone": len(seats) - len(ahead),
        "wins": wins,
        "win_rate": wins / contested,
        "ahead_rate": round(sum(ahead) / contested, 6),
        "rating": rating(latest.skill),
    }


def _ranked(rows: list[Json]) -> list[Json]:
    """Equals share a rank. A computer has none."""

    def merit(row: Json) -> tuple[float, ...]:
        return -row["wins"], -row["win_rate"], -row["ahead_rate"]

    rows.sort(key=lambda row: (bool(row["computer"]), merit(row), name_key(row["name"])))
    ranks: dict[tuple[float, ...], int] = {}
    return [
        {**row, "rank": None if row["computer"] else ranks.setdefault(merit(row), number)}
        for number, row in enumerate(rows, start=1)
    ]
