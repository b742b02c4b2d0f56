"""The one public view. Pages, the API, the buzzer and the lights know nothing else."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from firmware_bridge.signals import Cue
from server.games.fields import Json
from server.games.game import Keys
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

    def to_json(self) -> bytes:
        return json.dumps(vars(self), default=asdict, ensure_ascii=False, separators=(",", ":")).encode()


def game_view(match: Match) -> dict[str, Any]:
    view = match.game.view(match.state)
    shot = view.pop("shot")
    return {
        "id": match.id,
        "kind": match.game.kind,
        **view,
        "actions": view["actions"] + (["undo"] if match.history.latest else []),
        "finished": bool(view["winners"]),
        "picture": None if shot is None else picture_address(match.id, shot),
    }


def picture_address(game_id: int, shot: int) -> str:
    return f"/api/pictures/{game_id}/{shot}.jpg"


def cue_for(change: str, before: Json | None, after: Json) -> Cue | None:
    """What the buzzer says about a change, from the public views around it."""
    if change == "unread":
        return None  # the notice that follows has its own
    if before is None or change in ("start", "resume", "undo", "rename", "join"):
        return Cue.TAKEN
    if after["winners"]:
        return Cue.WIN
    if after.get("reveal") != before.get("reveal"):
        return Cue.LIFE_LOST
    return Cue.READ if change == "throw" else Cue.TAKEN
