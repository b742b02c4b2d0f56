"""The games with a score sheet in the records: their columns, turns and averages."""

from typing import Any

from server.games.fields import Json
from server.games.recording import Account, Course, Recorder, places
from server.games.yacht.review import entries, review
from server.games.yacht.sheets import Sheet
from server.games.yacht.state import Entry, Player, State


def account(course: Course[State]) -> Account:
    state, turns = course.state, entries(course)
    ranks = places([player.total for player in state.players])
    players = [_entry(player, place) for player, place in zip(state.players, ranks, strict=True)]
    faces = [face for turn in turns for each in turn.attempts for face in each.roll.read]
    return Account("points", players, faces, {"turns": list(map(_as_json, turns))})


def add_to_standing(row: dict[str, Any], entry: Json) -> None:
    """A game that was cut short would drag the average down, so only full sheets count."""
    if "sheets" not in row:
        row.update(sheets=0, best=None, average=None)
    if None not in entry["boxes"].values():
        sheets, total = row["sheets"], entry["score"]
        average = ((row["average"] or 0) * sheets + total) / (sheets + 1)
        row.update(sheets=sheets + 1, best=max(row["best"] or 0, total), average=average)


def _entry(player: Player, place: int) -> Json:
    sheet = player.sheet
    bonuses = {"bonus": sheet.bonus_points(player.boxes), "extra": player.extra} if sheet.bonus else {}
    boxes = dict(zip(sheet.keys, player.boxes, strict=True))
    return {"name": player.name, "score": player.total, "place": place, "boxes": boxes, **bonuses}


def _as_json(turn: Entry) -> Json:
    return {
        "round": turn.round,
        "seat": turn.seat,
        "throws": [
            {"held": each.held if each.roll.kept is None else each.roll.kept, "dice": each.roll.faces}
            for each in turn.attempts
        ],
        "box": turn.box,
        "points": turn.points,
    }


def recorder(sheet: Sheet) -> Recorder:
    return Recorder(
        account,
        lambda _course: {"review": None},
        add_to_standing,
        sheet.keys + (("bonus", "extra") if sheet.bonus else ()),
        cells=lambda entry: {**entry, **entry["boxes"]},
        review=review,
    )
