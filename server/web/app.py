"""The Flask application: its parts, its headers, and how refusals are worded."""

import mimetypes
import re
from collections.abc import Callable

from flask import Blueprint, Flask, Response, abort, g, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException

from server import i18n
from server.games.refusals import N_, Illegal, Malformed, Refusal
from server.records import spreadsheet
from server.records.ledger import Ledger
from server.store import Store
from server.table.loop import Loop
from server.web import pages
from server.web.access import AccessPolicy, Forbidden, Missing, access_blueprint
from server.web.api import api_blueprint, saved_rules_blueprint
from server.web.camera import PHOTO, PHOTO_KIB
from server.web.record_changes import BACKUP_KIB, RESTORE, record_changes_blueprint
from server.web.records import records_blueprint
from server.web.streams import Streams

# Twenty-four of the longest names, every character escaped, take 12 KiB.
MAX_BODY_KIB = 16
FRAME_KIB = 2 * 1024
MAX_HEADER_KIB = 32

_UNAVAILABLE = 503
_STATUS: dict[type[Exception], int] = {Malformed: 400, Forbidden: 403, Missing: 404, Illegal: 409}
_HTTP_MESSAGES = {
    404: N_("There is nothing at this address."),
    405: N_("This address does not take that kind of request."),
    413: N_("The request is larger than the limit of %(limit)s KiB."),
    500: N_("Something went wrong in the table. Its log has the details."),
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

# Windows may have another type on record, and browsers refuse modules that come with it.
mimetypes.add_type("text/javascript", ".js")


def body_limit_kib(path: str) -> int:
    files = {"/api/import": spreadsheet.MOST_KIB, RESTORE: BACKUP_KIB}
    return {PHOTO: PHOTO_KIB, "/api/camera/frames": FRAME_KIB, **files}.get(path, MAX_BODY_KIB)


def create_app(
    loop: Loop,
    store: Store,
    ledger: Ledger,
    access: AccessPolicy,
    streams: Streams,
    *,
    language: str | None,
    hear_time: Callable[[float], None],
    simulator: Blueprint | None,
) -> Flask:
    """With no `language`, each browser starts in its own."""
    app = Flask("server.web")
    app.config.update(DEMO=simulator is not None)

    @app.before_request
    def choose_language() -> None:
        default = language or request.accept_languages.best_match(i18n.LANGUAGES, i18n.SOURCE_LANGUAGE)
        g.language = i18n.choose_language(request.cookies.get(i18n.COOKIE), default)

    @app.before_request
    def limit_size() -> None:
        if sum(len(name) + len(value) for name, value in request.headers) > MAX_HEADER_KIB * 1024:
            abort(431)
        limit = body_limit_kib(request.path) * 1024
        request.max_content_length = limit + 1  # where a body in chunks is cut off without a word
        # These can be too large for the memory, so they go straight to the disk.
        if request.method != "POST" or request.path in (RESTORE, PHOTO):
            return
        if access.request_has_key() and len(request.get_data()) > limit:  # a watcher's is never read
            abort(413)

    @app.before_request
    def note_time() -> None:
        if re.fullmatch("[0-9]{10}", told := request.headers.get("X-Clock", "")) and access.request_has_key():
            hear_time(int(told))

    @app.context_processor
    def parts() -> dict[str, bool]:
        view = loop.broadcast.latest.view
        return {"has_panel": view.panel, "has_camera": view.camera}

    app.after_request(_add_headers)
    app.register_error_handler(Refusal, _refuse)
    app.register_error_handler(HTTPException, _explain)
    app.register_blueprint(access_blueprint(access))
    app.register_blueprint(api_blueprint(loop, store, streams))
    app.register_blueprint(records_blueprint(store, ledger, loop.solutions))
    app.register_blueprint(record_changes_blueprint(store, ledger, loop, access.require_key))
    app.register_blueprint(saved_rules_blueprint(store.saved_rules))
    app.register_blueprint(pages.blueprint)
    if simulator:
        app.register_blueprint(simulator)
    return app


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _refuse(refusal: Refusal) -> tuple[Response, int]:
    sentence = i18n.translate(refusal.message, g.language, **refusal.values)
    return _told(sentence), _STATUS.get(type(refusal), _UNAVAILABLE)


def _explain(error: HTTPException) -> tuple[Response, int]:
    status = error.code or 500
    message = _HTTP_MESSAGES.get(status, N_("The table cannot make sense of this request."))
    return _told(i18n.translate(message, g.language, limit=body_limit_kib(request.path))), status


def _told(sentence: str) -> Response:
    """A page for someone who followed a link, and JSON for scripts and programs."""
    if request.accept_mimetypes.best_match(["application/json", "text/html"]) == "text/html":
        return make_response(render_template("refusal.html", sentence=sentence))
    return jsonify(error=sentence)
