"""The pages. Each is a shell whose script draws what the API answers, so none can know more than it does."""

import json
from pathlib import Path
from typing import Any

from flask import Blueprint, Response, abort, current_app, g, redirect, render_template, request
from jinja2 import Template
from werkzeug.exceptions import NotFound
from werkzeug.wrappers import Response as Redirect

from server import i18n
from server.games import GAMES
from server.games.fields import player_name
from server.games.game import Game
from server.games.house_rules import Preset
from server.games.refusals import N_, Malformed

blueprint = Blueprint("pages", __name__)

_YEAR_SECONDS = 365 * 24 * 3600
_FAMILIES = Path(__file__).with_name("static") / "games"
_PLAIN = "plain"


@blueprint.app_template_global("_")
def _translate(message: str, **values: object) -> str:
    return i18n.translate(message, g.language, **values)


@blueprint.app_template_global("ngettext")
def _translate_count(singular: str, plural: str, count: int) -> str:
    return i18n.translations(g.language).ngettext(singular, plural, count) % {"count": count}


@blueprint.app_context_processor
def _shared() -> dict[str, object]:
    return {"game_styles": _game_styles(), "languages": i18n.LANGUAGES}


@blueprint.get("/")
def home() -> str:
    return render_template("demo.html" if current_app.config["DEMO"] else "table.html", layout="auto")


@blueprint.get("/board")
def board() -> str:
    return render_template("table.html", layout="wide")


@blueprint.get("/play")
def play() -> str:
    return render_template("table.html", layout="narrow")


@blueprint.get("/overlay")
def overlay() -> str:
    return render_template("overlay.html")


@blueprint.get("/new")
def new_game() -> str:
    return _page("setup", N_("New game"))


@blueprint.get("/history")
def history() -> str:
    return _page("history", N_("History"))


@blueprint.get("/history/<int:_game>")
def recap(_game: int) -> str:
    return _page("recap", N_("Recap"))


@blueprint.get("/standings")
def standings() -> str:
    return _page("standings", N_("Standings"))


@blueprint.get("/people")
def people() -> str:
    return _page("people", N_("People"))


@blueprint.get("/person")
def person() -> str:
    return render_template("page.html", script="person", title=player_name(request.args.get("player", "")))


@blueprint.get("/dice")
def fairness() -> str:
    return _page("fairness", N_("Are the dice fair?"))


@blueprint.get("/how/<kind>")
def how_to_play(kind: str) -> str:
    """The page of a kind or a preset, told by the house rules in `?rules=`."""
    game, preset = _named(kind)
    try:
        rules = game.parse_rules(json.loads(request.args.get("rules", "{}")), preset)
    except (ValueError, RecursionError):
        raise Malformed(N_("“rules” must be an object of house rules.")) from None
    described = {**game.describe(), "title": (preset or game).title}
    view = game.view(game.seat(("",) * game.min_players, rules))
    page: list[str | Template] = [f"how/{described['family']}.html", f"how/{_PLAIN}.html"]
    return render_template(page, game=described, name=kind, rules=rules, view=view, address=request.full_path)


@blueprint.get("/language/<code>")
def language(code: str) -> Redirect:
    if code not in i18n.LANGUAGES:
        abort(404)
    response = redirect(_own_path(request.args.get("back", "/")))
    response.set_cookie(i18n.COOKIE, code, max_age=_YEAR_SECONDS, samesite="Lax")
    return response


@blueprint.get("/messages.js")
def messages() -> Response:
    script = f"export default {json.dumps(i18n.messages(g.language), ensure_ascii=False)};"
    return Response(script, mimetype="text/javascript", headers={"Cache-Control": "no-store"})


@blueprint.get("/families.js")
def families() -> Response:
    """A module that imports every family's `game.js`, so that no script has to name a game."""
    return Response(render_template("families.js.jinja", families=_families()), mimetype="text/javascript")


def _named(name: str) -> tuple[Game[Any], Preset | None]:
    for game in GAMES.values():
        for preset in (None, *game.presets):
            if name == (preset.key if preset else game.kind):
                return game, preset
    raise NotFound


def _families() -> dict[str, str]:
    """The folder in `static/games/` that draws each family: its own, or else the plain one."""
    names = (game.family or game.kind for game in GAMES.values())
    return {name: name if (_FAMILIES / name / "game.js").is_file() else _PLAIN for name in names}


def _game_styles() -> list[str]:
    return [
        folder
        for folder in dict.fromkeys(_families().values())
        if (_FAMILIES / folder / "game.css").is_file()
    ]


def _page(script: str, title: str) -> str:
    return render_template("page.html", script=script, title=_translate(title))


def _own_path(path: str) -> str:
    """`path`, unless a browser could take it for another site's address."""
    return path if path.isprintable() and path.startswith("/") and path[1:2] not in ("/", "\\") else "/"
