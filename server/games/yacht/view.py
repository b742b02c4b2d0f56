"""What the screens show of a game with a score sheet, in which nothing is secret."""

from dataclasses import asdict
from functools import cache
from typing import TypedDict

from server.games.fields import Faces
from server.games.game import Keys
from server.games.views import GameView, PlayerView
from server.games.yacht.panel import box_keys
from server.games.yacht.sheets import NUMBER_BOXES, THROWS, Sheet
from server.games.yacht.state import Entry, Player, State


class BoxView(TypedDict):
    key: str
    title: str
    help: str
    keys: Keys


class SheetView(TypedDict):
    boxes: list[BoxView]
    upper: int
    bonus: dict[str, int] | None


class ColumnView(PlayerView):
    boxes: dict[str, int | None]
    upper: int
    bonus: int | None
    extra: int
    total: int


class ScoreView(TypedDict):
    seat: int
    box: str
    points: int
    dice: Faces


class SheetGameView(GameView):
    players: list[ColumnView]
    sheet: SheetView
    throws: int
    dice: Faces
    held: Faces
    held_positions: tuple[int, ...]
    kept: Faces | None
    options: dict[str, int]
    last_score: ScoreView | None


def view(state: State) -> SheetGameView:
    actions = _actions(state)
    filled = state.players[state.turn].boxes
    return {
        "rules": asdict(state.rules),
        "players": [_column(seat, player) for seat, player in enumerate(state.players)],
        "sheet": sheet_view(state.sheet),
        "turn": None if state.over else state.turn,
        "winners": state.winners,
        "actions": actions,
        "round": state.round,
        "throws": state.throws,
        "dice": state.dice,
        "held": state.held,
        "held_positions": state.held_positions,
        "kept": state.attempts[-1].roll.kept if state.attempts else None,
        "options": state.sheet.options(filled, state.dice) if "score" in actions else {},
        "last_score": _score(state.entry) if state.entry else None,
    }


@cache
def sheet_view(sheet: Sheet) -> SheetView:
    keys = box_keys(sheet)
    return {
        "boxes": [
            BoxView(key=box.key, title=box.title, help=box.help, keys=keys[box.key]) for box in sheet.boxes
        ],
        "upper": len(NUMBER_BOXES),
        "bonus": asdict(sheet.bonus) if sheet.bonus else None,
    }


def _column(seat: int, player: Player) -> ColumnView:
    sheet = player.sheet
    return {
        "id": seat,
        "name": player.name,
        "computer": player.computer,
        "boxes": dict(zip(sheet.keys, player.boxes, strict=True)),
        "upper": sheet.upper(player.boxes),
        "bonus": sheet.bonus_points(player.boxes) if sheet.bonus else None,
        "extra": player.extra,
        "total": player.total,
    }


def _score(entry: Entry) -> ScoreView:
    return {"seat": entry.seat, "box": entry.box, "points": entry.points, "dice": entry.dice}


def _actions(state: State) -> list[str]:
    throw_left = not state.over and state.throws < THROWS
    actions = {
        "throw": throw_left,
        "hold": throw_left and state.dice,
        "score": state.dice,
        "correct": state.shown.correctable,
        "finish": not state.over,
        "rename": True,
    }
    return [action for action, legal in actions.items() if legal]
