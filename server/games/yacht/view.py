"""What the screens show of a game with a score sheet, in which nothing is secret."""

from dataclasses import asdict
from functools import lru_cache
from typing import TypedDict

from server.games.fields import Faces
from server.games.game import Keys
from server.games.views import GameView, PlayerView, player_view
from server.games.yacht.panel import box_keys
from server.games.yacht.sheets import NUMBER_BOXES, THROWS, Sheet
from server.games.yacht.state import Column, Entry, Player, State


class BoxView(TypedDict):
    key: str
    title: str
    help: str
    fixed: int | None
    keys: Keys
    values: tuple[int, ...]
    five_alike: tuple[int, ...]
    example: Faces


class SheetView(TypedDict):
    boxes: list[BoxView]
    upper: int
    bonus: dict[str, int] | None
    extra: int
    free_joker: bool


class EntryView(TypedDict):
    box: str
    dice: Faces
    five_alike: bool


class ColumnView(PlayerView):
    boxes: dict[str, int | None]
    entries: list[EntryView]
    jokers: dict[str, list[int]]
    counted: dict[str, int]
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
    whole_rounds: int | None


def view(state: State) -> SheetGameView:
    seat, filled = state.seating.index, state.players[state.turn].column.boxes
    return {
        "rules": asdict(state.rules),
        "players": [column_view(state, player) for player in state.seating],
        "sheet": sheet_view(state.sheet),
        "turn": None if state.over else seat(state.turn),
        "winners": sorted(map(seat, state.winners)),
        "actions": _actions(state),
        "round": state.round,
        "throws": state.throws,
        "dice": state.dice,
        "held": state.held,
        "held_positions": state.held_positions,
        "kept": state.attempts[-1].roll.kept if state.attempts else None,
        "options": state.sheet.options(filled, state.dice) if state.dice else {},
        "last_score": None
        if state.scorer is None
        else _score(seat(state.scorer), state.players[state.scorer].entries[-1]),
        "whole_rounds": state.whole_rounds,
    }


@lru_cache
def sheet_view(sheet: Sheet) -> SheetView:
    keys = box_keys(sheet)
    return {
        "boxes": [
            BoxView(
                key=box.key,
                title=box.title,
                help=box.help,
                fixed=box.fixed,
                keys=keys[box.key],
                values=sheet.values[box.key].possible,
                five_alike=sheet.values[box.key].five_alike,
                example=sheet.example(box.key),
            )
            for box in sheet.boxes
        ],
        "upper": len(NUMBER_BOXES),
        "bonus": asdict(sheet.bonus) if sheet.bonus else None,
        "extra": sheet.joker.extra if sheet.joker else 0,
        "free_joker": sheet.joker is not None and sheet.joker.is_free,
    }


def column_view(state: State, index: int) -> ColumnView:
    sheet, player = state.sheet, state.players[index]
    column, counted = player.column, state.counted(player)
    return {
        **player_view(state, index),
        "boxes": dict(zip(sheet.keys, column.boxes, strict=True)),
        "entries": [
            {"box": each.box, "dice": each.dice, "five_alike": each.five_alike} for each in player.entries
        ],
        "jokers": _jokers(sheet, player) if sheet.joker_extra(column.boxes) else {},
        "upper": sheet.upper(column.boxes),
        "bonus": column.bonus if sheet.bonus else None,
        "extra": column.extra,
        "total": column.total,
        "counted": {
            "upper": sheet.upper(counted.boxes),
            "bonus": counted.bonus,
            "extra": counted.extra,
            "total": counted.total,
        },
    }


def _jokers(sheet: Sheet, player: Player) -> dict[str, list[int]]:
    """For each box, the points that would earn the extra: now if it is open, else when it was filled."""
    found = sheet.joker_values(player.column.boxes)
    for index, entry in enumerate(player.entries):
        if points := sheet.joker_values(Column.of(sheet, player.entries[:index]).boxes).get(entry.box):
            found[entry.box] = points
    return found


def _score(seat: int, entry: Entry) -> ScoreView:
    return {"seat": seat, "box": entry.box, "points": entry.points, "dice": entry.dice}


def _actions(state: State) -> list[str]:
    throw_left = not state.over and state.throws < THROWS
    actions = {
        "throw": throw_left,
        "hold": throw_left and state.dice,
        "score": not state.over,
        "edit": state.scorer is not None,
        **state.common_actions(),
    }
    return [action for action, legal in actions.items() if legal]
