"""The routes that look back: history, standings, fairness, hints and exports. docs/data.md lists them."""

import re
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, g, request

from server.coach import Solutions
from server.games import find_game
from server.games.advice import Solution
from server.games.fields import Json, computer_level, not_one_of, player_name
from server.games.refusals import N_, Illegal, Malformed
from server.records import export, people
from server.records.download import write_backup
from server.records.fairness import fairness
from server.records.summaries import briefs, recorder_of, summary_of
from server.records.totals import Totals, unplayable
from server.store import Archive, Store, StoredGame
from server.store.archive import LAST_ID
from server.store.errors import explained
from server.table.loop import Loop
from server.table.match import Match
from server.table.table import Table
from server.web.access import Missing

PAGE = 30
LONGEST_PAGE = 200
# Excel splits at the list separator of the computer's region.
SEMICOLON_LANGUAGES = ("hu", "ru")
# Long enough for Yacht to be solved, so that a program's first request is answered in full.
SOLVING_PATIENCE_SECONDS = 5
_PIECE_BYTES = 2**16


def records_blueprint(archive: Archive, coach: Solutions) -> Blueprint:
    """What anyone may read."""
    routes = Blueprint("records", __name__, url_prefix="/api")

    def solution_for(match: Match) -> Solution | None:
        wait = 0 if _flag("at_once") else SOLVING_PATIENCE_SECONDS
        return coach.get(match.game, match.state.rules, wait, in_play=not match.is_over)

    def solving(match: Match) -> Json:
        kind, progress = coach.progress or (None, 0)
        return {"kind": match.game.kind, "progress": progress if kind == match.game.kind else 0}

    @routes.get("/history")
    def history() -> Json:
        limit = _number("limit", default=PAGE, most=LONGEST_PAGE)
        before = _number("before", default=LAST_ID, most=LAST_ID)
        games = briefs(archive, before, discarded=_flag("discarded"))
        if kind := _asked_kind():
            games = (game for game in games if game["kind"] == kind)
        if request.args.get("player"):
            games = filter(partial(people.took_part, _asked_player()), games)
        found = list(islice(games, limit + 1))
        return {"games": found[:limit], "more": len(found) > limit}

    @routes.get("/history/<int:game_id>")
    def game(game_id: int) -> Json:
        stored = _stored(archive, game_id)
        match = Match.load(stored)
        recorder = recorder_of(stored.kind)
        record: dict[str, Any] = {
            **summary_of(stored, match.history).brief,
            **recorder.recap(match.history.course()),
            "discarded": stored.discarded,
            "solving": None,
        }
        if recorder.review and match.game.advisor and match.state.winners:
            solution = solution_for(match)
            record |= (
                {"solving": solving(match)}
                if solution is None
                else recorder.review(match.history.course(), solution)
            )
        return record

    @routes.get("/unplayable")
    def left_out() -> Json:
        return {"games": unplayable(archive)}

    @routes.get("/standings")
    def standings() -> Json:
        return Totals(archive).standings()

    @routes.get("/head-to-head")
    def head_to_head() -> Json:
        player, kind = _asked_player(), _asked_kind()
        return {"player": player["name"], "opponents": Totals(archive).head_to_head(player, kind)}

    @routes.get("/regulars")
    def regulars() -> Json:
        return people.regulars(briefs(archive))

    @routes.get("/dice")
    def dice() -> Json:
        return fairness(Totals(archive).faces)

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
        return _download(export.as_json(archive), "application/json", "dice-table.json")

    @routes.get("/export.csv")
    def export_csv() -> Response:
        pieces = export.as_csv(archive, semicolons=g.language in SEMICOLON_LANGUAGES)
        return _download(pieces, "text/csv", "dice-table.csv")

    return routes


def keeping_blueprint(store: Store, loop: Loop, require_key: Callable[[], None]) -> Blueprint:
    """What takes the table's key: discarding games, and the backup."""
    routes = Blueprint("keeping", __name__, url_prefix="/api")
    routes.before_request(require_key)
    one_backup_at_a_time = threading.Lock()

    def set_discarded(game_id: int, discarded: bool) -> Json:
        def change(table: Table) -> None:
            if not _stored(store, game_id).finished and discarded:
                table.put_away(game_id)
            store.set_discarded(game_id, discarded)

        loop.change(change)
        store.catch_up()
        return {"id": game_id, "discarded": discarded}

    @routes.post("/history/<int:game_id>/discard")
    def discard(game_id: int) -> Json:
        return set_discarded(game_id, True)

    @routes.post("/history/<int:game_id>/bring-back")
    def bring_back(game_id: int) -> Json:
        return set_discarded(game_id, False)

    @routes.get("/backup")
    def backup() -> Response:
        with one_backup_at_a_time, explained(), ExitStack() as stack:
            # Beside the database, since the system's own temporary folder may be in memory.
            folder = stack.enter_context(tempfile.TemporaryDirectory(".tmp", dir=store.data_dir))
            write_backup(store, path := Path(folder, "backup"))
            pieces = iter(partial(stack.enter_context(path.open("rb")).read, _PIECE_BYTES), b"")
            response = _download(pieces, "application/vnd.sqlite3", "dice-table.sqlite3")
            response.content_length = path.stat().st_size
            response.call_on_close(stack.pop_all().close)
        return response

    return routes


def _stored(archive: Archive, game_id: int) -> StoredGame:
    if stored := archive.game(game_id):
        return stored
    raise Missing(N_("There is no game %(id)s."), id=game_id)


def _number(key: str, *, default: int, most: int) -> int:
    given = request.args.get(key) or str(default)
    if not re.fullmatch("[0-9]{1,19}", given) or not 1 <= int(given) <= most:
        raise Malformed(N_("“%(key)s” must be a whole number from 1 to %(most)s."), key=key, most=most)
    return int(given)


def _flag(key: str) -> bool:
    given = request.args.get(key, "0")
    if given not in ("0", "1"):
        raise not_one_of(key, "01")
    return given == "1"


def _asked_kind() -> str | None:
    return find_game(kind).kind if (kind := request.args.get("kind")) else None


def _asked_player() -> Json:
    level = computer_level({"computer": request.args.get("computer") or None})
    return {"name": player_name(request.args.get("player", "")), "computer": level}


def _download(pieces: Iterator[bytes], mimetype: str, name: str) -> Response:
    return Response(
        pieces, mimetype=mimetype, headers={"Content-Disposition": f"attachment; filename={name}"}
    )
