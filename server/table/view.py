"""The one public view. Pages, the API, the buzzer and the lights know nothing else."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from firmware_bridge.signals import Cue
from server.dice.entries import ENTRIES, Keep, NameDie, Throw
from server.dice.resolver import Resolver
from server.games.dice import Shown, without
from server.games.fields import Json
from server.games.game import Keys
from server.games.moves import Correct, Hold, Redo, Source, Undo
from server.table.actions import HURRY, TAKE_UP
from server.table.match import Match
from vision.reading import Mount


@dataclass(frozen=True)
class Change:
    """Something that happened to the game: a move's type, `start` or `resume`."""

    id: int
    type: str
    undone: str | None = None


@dataclass(frozen=True)
class Notice:
    id: int
    message: str
    values: Json


@dataclass(frozen=True)
class Sound:
    id: int
    name: Cue


@dataclass(frozen=True)
class Fault:
    part: str
    message: str
    values: Json


@dataclass(frozen=True)
class View:
    """Its keys are described in docs/api.md."""

    version: int
    mount: Mount
    game: Json | None = None
    last: Change | None = None
    pressed: Keys = ()
    notice: Notice | None = None
    cue: Sound | None = None
    trouble: tuple[Fault, ...] = ()
    asking: bool = False
    asking_code: str | None = None
    situation: int = 0
    news: tuple[Notice, ...] = ()
    happened: tuple[Json, ...] = ()
    camera: bool = False
    panel: bool = False
    chooser: Json | None = None
    coach: Json | None = None
    key_changes: int = 0
    asks_mount: bool = False

    def to_json(self) -> bytes:
        return json.dumps(vars(self), default=asdict, ensure_ascii=False, separators=(",", ":")).encode()


def game_view(match: Match, resolver: Resolver) -> dict[str, Any]:
    """The game as everyone may know it, with the dice on the window."""
    view, offer = actors_view(match), resolver.offer
    view["score_field"] = match.game.score_field(match.state)._asdict()
    if "read" in view:
        view["read"] = view["read"] or resolver.has_reading
    if Hold in match.game.moves:
        view["lying"] = offer and (() if resolver.hides_window else offer.faces)
    if match.waits_for_computer:
        personal = {move.type for move in (*ENTRIES, *match.game.moves) if move.personal}
        view["actions"] = [action for action in view["actions"] if action not in personal]
        view["actions"] += [] if view["paused"] else [HURRY]
    if offer:
        view["actions"].append(TAKE_UP)
    if match.history.latest or match.rematch_of is not None:
        view["actions"].append(Undo.type)
    if match.history.redone:
        view["actions"].append(Redo.type)
    return view


def actors_view(match: Match) -> dict[str, Any]:
    """The same from the log alone. `actions` are those of whoever is to act, computer or not."""
    game, position, actor, shown = match.game, match.position, match.actor, match.shown
    waiting = position.waiting[:-1] if position.waits_hidden else position.waiting
    roll = (position.unclear or waiting[-1]).as_roll() if waiting else shown.roll
    view = {"id": match.id, "kind": game.kind, "family": game.family or game.kind, **game.view(match.state)}
    view |= {
        "preset": match.preset,
        "actions": list(view["actions"]),
        "finished": match.is_over,
        "paused": match.waits_for_computer and game.lacks_people(match.state),
        "typing": {"seat": actor.seat, "counts": position.typed_counts}
        if actor and match.wants_throw
        else None,
        "correcting": _correcting(shown),
        "picture": picture_address(match.id, roll.shot) if roll and roll.shot is not None else None,
        "photo": roll is not None and roll.source is Source.PHOTO,
        "by_computer": roll is not None and roll.source is Source.COMPUTER,
        "on_screen": roll is not None and roll.source is Source.SCREEN,
    }
    return view | _question(match, view) if Hold in game.moves else view


def _correcting(shown: Shown) -> Json | None:
    """The faces are in the order of their picture, which has a die that could not be read last."""
    if shown.correctable is None:
        return None
    seat, faces = shown.correctable
    if shown.roll and shown.roll.clear:
        named = without(faces, shown.roll.clear)
        faces = without(faces, named) + named
    return {"seat": seat, "faces": faces}


def _question(match: Match, view: Json) -> dict[str, Any]:
    """While a throw waits, it is counted, and nothing is offered that needs its dice."""
    position = match.position
    if not position.waiting:
        return {"question": None, "unclear": None}
    dice, question, unclear = position.dice, position.question, position.unclear
    barred = ([Throw.type] if position.throws_left == 0 else []) + ([Hold.type] if unclear else [])
    barred += [move.type for move in match.game.moves if move.by_dice]
    # With ranked keepers, further dice mean nothing until these are known.
    closed = {} if dice.ranked is None else {"typing": None, "correcting": None}
    barred += [Throw.type, Correct.type] if closed else []
    return closed | {
        "question": question
        and {
            "thrown": () if dice.hidden else question.thrown,
            "from": dice.faces,
            "count": question.count,
            "missing": question.missing,
            **({} if question.choices is None else {"choices": question.choices}),
        },
        "unclear": unclear and {"known": unclear.faces},
        "throws": view["throws"] + len(position.waiting),
        "kept": None,
        "options": {},
        "actions": [
            *(each for each in view["actions"] if each not in barred),
            (NameDie if unclear else Keep).type,
        ],
    }


def picture_address(game_id: int, shot: int) -> str:
    return f"/api/pictures/{game_id}/{shot}.jpg"
