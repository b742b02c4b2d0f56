"""The routes of the house rules that a table saves under a name. Each answers all that are saved."""

from flask import Blueprint

from server.games import find_game
from server.games.fields import Json, player_name
from server.store.saved_rules import SavedRules
from server.web.api import request_body


def saved_rules_blueprint(saved: SavedRules) -> Blueprint:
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
