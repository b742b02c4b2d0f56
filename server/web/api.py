"""The routes that set a game up, show it and change it."""

import json
from collections.abc import Callable

from flask import Blueprint, Response, jsonify, request

from server.games import GAMES, find_game
from server.games.fields import Json, player_name
from server.games.refusals import N_, Malformed
from server.records.summaries import recorder_of
from server.store import Archive
from server.store.saved_rules import SavedRules
from server.table.broadcast import EncodedView
from server.table.loop import Loop
from server.table.table import Table
from server.table.view import picture_address
from server.web.access import Missing
from server.web.streams import HAS_LEFT, Streams


def request_body() -> Json:
    if not (content := request.get_data()):
        return {}
    if not request.is_json:
        raise Malformed(N_("Send JSON, with the header “Content-Type: application/json”."))
    try:
        body = json.loads(content)
    except (ValueError, RecursionError):
        raise Malformed(N_("The request is not valid JSON.")) from None
    if not isinstance(body, dict):
        raise Malformed(N_("The request must be a JSON object."))
    return body


def state_response(encoded: EncodedView) -> Response:
    return Response(encoded.json, mimetype="application/json")


def _scorings(kind: str) -> list[Json]:
    return [{"unit": each.unit, "label": each.label} for each in recorder_of(kind).scorings]


def api_blueprint(loop: Loop, archive: Archive, streams: Streams) -> Blueprint:
    blueprint = Blueprint("api", __name__, url_prefix="/api")

    def change(method: Callable[[Table, Json], None]) -> Response:
        body = request_body()
        return state_response(loop.change(lambda table: method(table, body)))

    @blueprint.get("/state")
    def state() -> Response:
        return state_response(loop.broadcast.latest)

    @blueprint.get("/events")
    def events() -> Response:
        stream, forget = streams.open(request.environ.get(HAS_LEFT, lambda: False))
        response = Response(stream, mimetype="text/event-stream")
        response.call_on_close(forget)
        return response

    @blueprint.get("/kinds")
    def kinds() -> Response:
        return jsonify(
            kinds=[{**game.describe(), "scorings": _scorings(kind)} for kind, game in GAMES.items()]
        )

    @blueprint.post("/games")
    def start() -> Response:
        return change(Table.start)

    @blueprint.post("/rematch")
    def rematch() -> Response:
        return change(Table.rematch)

    @blueprint.post("/resume")
    def resume() -> Response:
        return change(Table.resume)

    @blueprint.post("/actions")
    def act() -> Response:
        return change(Table.act)

    @blueprint.get("/pictures/<int:game_id>/<int:shot>.jpg")
    def picture(game_id: int, shot: int) -> Response:
        game = loop.broadcast.latest.view.game
        on_show = game is not None and game["picture"] == picture_address(game_id, shot)
        if not (jpeg := on_show and archive.picture(game_id, shot)):
            raise Missing(N_("That picture is not on show."))
        return Response(jpeg, mimetype="image/jpeg")

    return blueprint


def saved_rules_blueprint(saved: SavedRules) -> Blueprint:
    """Each route answers all the house rules that are saved."""
    routes = Blueprint("saved_rules", __name__, url_prefix="/api/saved-rules")

    @routes.get("")
    def listed() -> Json:
        return {"saved": saved.all()}

    @routes.post("")
    def save() -> Json:
        body = request_body()
        game = find_game(body.get("kind"))
        rules = game.parse_rules(body.get("rules"), game.parse_preset(body.get("preset")))
        saved.save(player_name(body.get("name")), game.kind, rules)
        return listed()

    @routes.post("/delete")
    def delete() -> Json:
        saved.delete(player_name(request_body().get("name")))
        return listed()

    return routes
