"""The routes that look back: history, standings, fairness, hints and exports. docs/api.md lists them."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from flask import Blueprint, Response, g, request

from server.coach import Solutions
from server.games.advice import Solution
from server.games.fields import Json
from server.games.refusals import N_, Illegal
from server.records import export, importing, people, periods, renaming, standings
from server.records.fairness import fairness
from server.records.ledger import Ledger, Result
from server.records.summaries import (
    as_of_now,
    briefs,
    edition,
    is_unplayable,
    recorder_of,
    summarise,
    summary_of,
)
from server.store import Store, StoredGame
from server.store.archive import LAST_ID
from server.table.match import Match
from server.web import query

PAGE = 30
LONGEST_PAGE = 200
# Excel splits at the list separator of the computer's region.
SEMICOLON_LANGUAGES = ("de", "hu", "ru")
# Long enough for Yacht to be solved, so that a program's first request is answered in full.
SOLVING_PATIENCE_SECONDS = 5
# Each is replayed and judged again, which takes a while.
REVIEWED_GAMES = 20


def records_blueprint(archive: Store, ledger: Ledger, coach: Solutions) -> Blueprint:
    """What anyone may read."""
    routes = Blueprint("records", __name__, url_prefix="/api")

    def solution_for(match: Match) -> Solution | None:
        wait = 0 if query.flag("at_once") else SOLVING_PATIENCE_SECONDS
        return coach.get(match.game, match.state.rules, wait, in_play=not match.is_over)

    def solving(match: Match) -> Json:
        kind, progress = coach.progress or (None, 0)
        return {"kind": match.game.kind, "progress": progress if kind == match.game.kind else 0}

    def results() -> list[Result]:
        return standings.within(ledger.results(archive), query.period(), query.kind())

    def review(match: Match) -> Json:
        """What the coach adds to a game's recap, or how far it has got."""
        reviewed = recorder_of(match.game.kind).review
        if not (reviewed and match.game.advisor and match.state.winners):
            return {}
        solution = solution_for(match)
        return {"solving": solving(match)} if solution is None else reviewed(match.history.course(), solution)

    def told(stored: StoredGame) -> Json:
        if stored.is_from_paper and not is_unplayable(brief := summarise(stored).brief):
            return brief
        match = Match.load(stored)
        recap = recorder_of(stored.kind).recap(match.history.course())
        return {**summary_of(stored, match.history).brief, **recap, **review(match)}

    @routes.get("/history")
    def history() -> Json:
        limit = query.number("limit", default=PAGE, most=LONGEST_PAGE)
        before = query.number("before", default=LAST_ID, most=LAST_ID)
        discarded, period, kind = query.flag("discarded"), query.period(), query.kind()
        games = briefs(archive, before, discarded=discarded)
        games = (game for game in games if game["date"] in period and kind in (None, game["kind"]))
        if request.args.get("player"):
            games = filter(partial(people.took_part, query.player()), games)
        found = list(islice(games, limit + 1))
        if discarded:
            superseded = archive.superseded()
            found = [{**game, "superseded_by": superseded.get(game["id"])} for game in found]
        return {"games": found[:limit], "more": len(found) > limit}

    @routes.get("/history/<int:game_id>")
    def game(game_id: int) -> Json:
        stored = query.stored_game(archive, game_id)
        record: dict[str, Any] = {"solving": None, **as_of_now(told(stored), archive.names())}
        if "columns" in record:
            pairs = zip(record["columns"], record["players"], strict=True)
            record["columns"] = [{**column, "name": player["name"]} for column, player in pairs]
        superseded_by = archive.superseded().get(game_id) if stored.discarded else None
        return {**record, "discarded": stored.discarded, "superseded_by": superseded_by}

    @routes.get("/unplayable")
    def left_out() -> Json:
        unfinished = filter(is_unplayable, archive.summaries(summarise, edition(), only_unfinished=True))
        finished = [result.id for result in ledger.results(archive) if not result.kind]
        return {"games": sorted(finished + [game["id"] for game in unfinished])}

    @routes.get("/standings")
    def ranks() -> Json:
        return standings.standings(results())

    @routes.get("/head-to-head")
    def head_to_head() -> Json:
        player = query.player()
        return {"player": player["name"], "opponents": standings.head_to_head(results(), player)}

    @routes.get("/seasons")
    def seasons() -> Json:
        return periods.seasons(archive)

    @routes.get("/people")
    def everyone() -> Json:
        return renaming.everyone(archive, ledger.results(archive))

    @routes.get("/person")
    def person() -> Json:
        return standings.record(results(), query.player())

    @routes.get("/person/choices")
    def choices() -> Json:
        costs, waiting = [], None
        for kind, record in standings.record(results(), query.player())["kinds"].items():
            if not (cost_of := recorder_of(kind).cost_of_choices):
                continue
            for result in record["results"][-REVIEWED_GAMES:]:
                stored = query.stored_game(archive, result["id"])
                reviewed = {} if stored.is_from_paper else review(Match.load(stored))
                if "solving" in reviewed:
                    waiting = waiting or reviewed["solving"]
                    break
                if reviewed and (cost := cost_of(reviewed, result["seat"])) is not None:
                    costs.append({"id": stored.id, "kind": kind, "date": result["date"], "cost": cost})
        return {"games": costs, "solving": waiting}

    @routes.get("/regulars")
    def regulars() -> Json:
        former = renaming.former_names(archive, ledger.results(archive))
        return {**people.regulars(briefs(archive)), "former": former}

    @routes.get("/imports")
    def imports() -> Json:
        return importing.imports(archive)

    @routes.get("/dice")
    def dice() -> Json:
        return fairness(standings.face_counts(ledger.results(archive)))

    @routes.get("/coach")
    def hint() -> tuple[Json, int]:
        current = archive.current()
        match = Match.load(current) if current and not current.finished else None
        if not (match and (advisor := match.game.advisor) and advisor.hint):
            raise Illegal(N_("The coach has no hint to give now."))
        solution = solution_for(match)
        if solution is None:
            return {"solving": solving(match)}, 202
        match.position.require_no_question()
        return advisor.hint(match.state, solution), 200

    @routes.get("/export.json")
    def export_json() -> Response:
        return download(export.as_json(archive), "application/json", "dice-table.json")

    @routes.get("/export.csv")
    def export_csv() -> Response:
        pieces = export.as_csv(archive, semicolons=g.language in SEMICOLON_LANGUAGES)
        return download(pieces, "text/csv", "dice-table.csv")

    return routes


def download(pieces: Iterator[bytes], mimetype: str, name: str) -> Response:
    return Response(
        pieces, mimetype=mimetype, headers={"Content-Disposition": f"attachment; filename={name}"}
    )
