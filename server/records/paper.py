"""Results from paper: a game's date and totals, checked and ranked."""

from collections.abc import Sequence
from datetime import date, datetime, time

from server.games import find_game
from server.games.fields import Json, is_whole, not_one_of
from server.games.recording import Scoring, places
from server.games.refusals import N_, Malformed
from server.records.periods import given_date
from server.records.summaries import recorder_of
from server.store.paper import PaperGame

MOST_POINTS = 100_000
# Windows has no local time before 1970.
FIRST_YEAR, LAST_YEAR = 1971, 2199


def parse(body: Json, today: str) -> PaperGame:
    """The result in a request: `kind`, `date`, `players` with `name` and `score`, and perhaps `scored_in`."""
    game, day = find_game(body.get("kind")), given_date(body, "date")
    require_past(day, today)
    names, preset = game.parse_players(body.get("players")), game.parse_preset(body.get("preset"))
    scores = [each.get("score") if isinstance(each, dict) else None for each in body["players"]]
    players = [{"name": name, "score": score} for name, score in zip(names, scores, strict=True)]
    return paper_game(game.kind, preset.key if preset else None, day, players, body.get("scored_in"))


def paper_game(kind: str, preset: str | None, day: str, players: Sequence[Json], unit: object) -> PaperGame:
    """Ranks players by their `score`. Raises `Malformed`."""
    if not FIRST_YEAR <= date.fromisoformat(day).year <= LAST_YEAR:
        message = N_("The date %(date)s is not between the years %(first)s and %(last)s.")
        raise Malformed(message, date=day, first=FIRST_YEAR, last=LAST_YEAR)
    for player in players:
        if not (is_whole(player["score"]) and 0 <= player["score"] <= MOST_POINTS):
            message = N_("The total of %(name)s must be a whole number from 0 to %(most)s.")
            raise Malformed(message, name=player["name"], most=MOST_POINTS)
    scores = [player["score"] for player in players]
    scoring = _scoring(kind, unit, scores)
    merits = [-score if scoring.lowest_wins else score for score in scores]
    ranked = places([merit > min(merits) for merit in merits] if scoring.one_loser else merits)
    return PaperGame(
        kind,
        int(datetime.combine(date.fromisoformat(day), time(12)).timestamp()),
        day,
        scoring.unit,
        [{"computer": None, **player, "place": place} for player, place in zip(players, ranked, strict=True)],
        [seat for seat, place in enumerate(ranked) if place == 1],
        preset,
    )


def require_past(day: str, today: str) -> None:
    if day > today:
        message = N_("The date %(date)s is in the future. By the table's clock, today is %(today)s.")
        raise Malformed(message, date=day, today=today)


def _scoring(kind: str, unit: object, scores: list[int]) -> Scoring:
    """The way of scoring that is named, or else the only one that these totals can mean."""
    known = {scoring.unit: scoring for scoring in recorder_of(kind).scorings}
    if unit is not None:
        if not isinstance(unit, str) or unit not in known:
            raise not_one_of("scored_in", known)
        return known[unit]
    one_is_left = sum(map(bool, scores)) == 1
    for scoring in known.values():
        if len(known) == 1 or (scoring.last_one_wins and one_is_left):
            return scoring
    message = N_("These totals could be %(units)s. Say which after the game's name, as in “%(example)s”.")
    raise Malformed(
        message, units=" / ".join(known), example=f"{find_game(kind).title} ({next(iter(known))})"
    )
