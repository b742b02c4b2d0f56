"""The routes that change or copy the records, which all take the table's key. docs/api.md lists them."""

import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import asdict
from functools import partial
from pathlib import Path

from flask import Blueprint, Response, abort, g, request

from server.games.fields import Json, not_one_of
from server.games.refusals import N_, Malformed
from server.records import cells, importing, paper, periods, renaming, spreadsheet
from server.records.download import write_backup
from server.records.ledger import Ledger
from server.store import Store
from server.store.backups import require_room
from server.store.errors import DamagedError, explained
from server.store.merging import merge_from
from server.store.paper import add, add_import, undo_import
from server.table.loop import Loop
from server.table.table import Table
from server.web import query
from server.web.api import request_body
from server.web.records import download

RESTORE = "/api/restore"
BACKUP_KIB = 1024 * 1024
_PIECE_BYTES = 2**16


def record_changes_blueprint(
    store: Store, ledger: Ledger, loop: Loop, require_key: Callable[[], None]
) -> Blueprint:
    routes = Blueprint("record_changes", __name__, url_prefix="/api")
    routes.before_request(require_key)
    # Each of these looks at the records before it changes them, so a double tap must wait its turn.
    one_at_a_time = threading.Lock()

    def set_discarded(game_id: int, discarded: bool) -> Json:
        def change(table: Table) -> None:
            if not query.stored_game(store, game_id).finished and discarded:
                table.put_away(game_id)
            store.set_discarded(game_id, discarded)

        loop.change(change)
        store.catch_up()
        return {"id": game_id, "discarded": discarded}

    def change_people(change: Callable[[Json], None]) -> Json:
        with one_at_a_time:
            change(request_body())
        store.back_up_soon()
        return renaming.everyone(store, ledger.results(store))

    def now() -> int:
        return int(store.wall_clock())

    def scratch_file(stack: ExitStack) -> Path:
        """Beside the database, since the system's own temporary folder may be in memory."""
        return Path(stack.enter_context(tempfile.TemporaryDirectory(".tmp", dir=store.data_dir)), "backup")

    def take_in(step: Callable[[sqlite3.Connection], None], table: Table) -> None:
        store.take_in(step, rewrites=True)
        table.reload()

    @routes.post("/history/<int:game_id>/discard")
    def discard(game_id: int) -> Json:
        return set_discarded(game_id, True)

    @routes.post("/history/<int:game_id>/bring-back")
    def bring_back(game_id: int) -> Json:
        return set_discarded(game_id, False)

    @routes.post("/history/<int:game_id>/give-seat")
    def give_seat(game_id: int) -> Json:
        return change_people(partial(renaming.give_seat, store, query.stored_game(store, game_id)))

    @routes.post("/people/rename")
    def rename() -> Json:
        return change_people(lambda body: renaming.rename(store, ledger.results(store), body))

    @routes.post("/people/undo")
    def undo_rename() -> Json:
        return change_people(partial(renaming.undo, store))

    @routes.post("/seasons")
    def save_season() -> Json:
        periods.save_season(store, request_body())
        return periods.seasons(store)

    @routes.post("/seasons/remove")
    def remove_season() -> Json:
        periods.remove_season(store, request_body())
        return periods.seasons(store)

    @routes.post("/results")
    def add_result() -> Json:
        body = request_body()
        game = paper.parse(body, periods.local_date(now()))
        with one_at_a_time:
            records = importing.Records(store, only_counting=True)
            if body.get("again") is not True and not records.compare([game]).new:
                return {"id": None, "taken_as": {}}
            (game_id,) = store.take_in(partial(add, [records.prepared(game)], now()), rewrites=False)
        store.back_up_soon()
        return {"id": game_id, "taken_as": records.taken_as(game)}

    @routes.post("/import")
    def import_results() -> Json:
        if (dates := request.args.get("dates") or None) not in (None, *cells.DATE_ORDERS):
            raise not_one_of("dates", cells.DATE_ORDERS)
        if (
            encoding := request.args.get("encoding") or spreadsheet.ENCODINGS[0]
        ) not in spreadsheet.ENCODINGS:
            raise not_one_of("encoding", spreadsheet.ENCODINGS)
        sheet = spreadsheet.read(
            request.get_data(),
            game=request.args.get("game"),
            dates=dates,
            encoding=encoding,
            language=g.language,
            today=periods.local_date(now()),
        )
        with one_at_a_time:
            found = importing.Records(store).compare(sheet.games)
            import_id = store.take_in(partial(add_import, found.new, now()), rewrites=False)
        store.back_up_soon()
        return {
            "id": import_id,
            "added": len(found.new),
            "known": len(sheet.games) - len(found.new),
            "without_result": sheet.without_result,
            "other_columns": sheet.other_columns,
            "new_names": found.new_names,
            "taken_as": found.taken_as,
            "similar": found.similar,
        }

    @routes.post("/imports/undo")
    def take_import_back() -> Json:
        with one_at_a_time:
            discarded = store.take_in(partial(undo_import, request_body().get("id"), now()), rewrites=False)
        store.back_up_soon()
        return {"discarded": discarded}

    @routes.get("/backup")
    def backup() -> Response:
        with one_at_a_time, explained(), ExitStack() as stack:
            write_backup(store, path := scratch_file(stack))
            pieces = iter(partial(stack.enter_context(path.open("rb")).read, _PIECE_BYTES), b"")
            response = download(pieces, "application/vnd.sqlite3", "dice-table.sqlite3")
            response.content_length = path.stat().st_size
            response.call_on_close(stack.pop_all().close)
        return response

    @routes.post("/restore")
    def restore() -> Json:
        with one_at_a_time, explained(), ExitStack() as stack:
            # Once for the file, and once for its games in the database.
            require_room(store.data_dir, 2 * min(request.content_length or 0, BACKUP_KIB * 1024))
            with (path := scratch_file(stack)).open("wb") as file:
                shutil.copyfileobj(request.stream, file, _PIECE_BYTES)
            if path.stat().st_size > BACKUP_KIB * 1024:
                abort(413)
            try:
                merging = stack.enter_context(merge_from(path))
            except DamagedError:
                message = N_("That file is damaged or is no backup of a dice table, so nothing was changed.")
                raise Malformed(message) from None
            for step in merging.steps():
                loop.change(partial(take_in, step))
        store.after_merge()
        return asdict(merging.outcome)

    return routes
