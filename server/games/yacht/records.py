"""The games with a score sheet in the records: their columns, turns and averages."""

from functools import partial
from typing import Any

from server.games.fields import Json
from server.games.moves import Source
from server.games.players import Presence
from server.games.recording import Account, Course, Recorder, places, points_lost
from server.games.yacht.review import review
from server.games.yacht.sheets import Sheet
from server.games.yacht.state import Entry, Player, State
from server.games.yacht.view import column_view, sheet_view


def account(course: Course[State]) -> Account:
    state = course.state
    seated = [state.players[player] for player in state.seating]
    ranks = places([(player.presence is not Presence.LEFT, state.counted(player).total) for player in seated])
    rows = [_row(state, player, place) for player, place in zip(seated, ranks, strict=True)]
    attempts = (each for player in seated for entry in player.entries for each in entry.attempts)
    return Account(
        "points", rows, [face for each in attempts for face in each.roll.read], {"turns": _turns(state)}
    )


def recap(course: Course[State]) -> Json:
    state = course.state
    return {
        "review": None,
        "sheet": sheet_view(state.sheet),
        "columns": [column_view(state, player) for player in state.seating],
        "whole_rounds": state.whole_rounds,
        "turns": _turns(state),
    }


def add_to_standing(row: dict[str, Any], figures: Json) -> None:
    if "sheets" not in row:
        row.update(sheets=0, best=None, average=None)
    if (total := figures["total"]) is not None:
        sheets = row["sheets"]
        row["sheets"] = sheets + 1
        row["average"] = ((row["average"] or 0) * sheets + total) / (sheets + 1)
        if not sheets or total > row["best"]:
            row["best"] = total


def _figures(entry: Json) -> Json:
    """A game that was cut short would drag the average down, so only full sheets have a `total`."""
    if None in entry["boxes"].values():
        return {"total": None}
    return {"total": sum(entry["boxes"].values()) + entry.get("bonus", 0) + entry.get("extra", 0)}


def _paper_figures(sheet: Sheet, entry: Json) -> Json:
    """A bare total is taken for that of a full sheet. One from an export comes with its boxes."""
    filled = sum(box in entry for box in sheet.keys)
    return {"total": entry["score"] if filled in (0, len(sheet.keys)) else None}


def _row(state: State, player: Player, place: int) -> Json:
    sheet, column = state.sheet, player.column
    bonuses = {"bonus": column.bonus, "extra": column.extra} if sheet.bonus or sheet.joker else {}
    boxes = dict(zip(sheet.keys, column.boxes, strict=True))
    # A game with no result ranks nobody, and shows what there was.
    score = (state.counted(player) if state.winners else column).total
    return {"name": player.name, "score": score, "place": place, "boxes": boxes, **bonuses}


def _turns(state: State) -> list[Json]:
    """Everyone's turns, in the order of play."""
    turns = [
        (entry.number, {"round": index + 1, "seat": seat, **_as_json(entry)})
        for seat, player in enumerate(state.seating)
        for index, entry in enumerate(state.players[player].entries)
    ]
    return [turn for _, turn in sorted(turns, key=lambda each: each[0])]


def _as_json(turn: Entry) -> Json:
    throws = [
        {"held": each.held if each.roll.kept is None else each.roll.kept, "dice": each.roll.faces}
        | ({"on_screen": True} if each.roll.source is Source.SCREEN else {})
        for each in turn.attempts
    ]
    return {"throws": throws, "box": turn.box, "points": turn.points} | (
        {"edited": True} if turn.edited else {}
    )


def recorder(sheet: Sheet) -> Recorder:
    return Recorder(
        account,
        recap,
        add_to_standing,
        sheet.keys + (("bonus", "extra") if sheet.bonus else ()),
        cells=lambda entry: {**entry, **entry["boxes"]},
        review=review,
        figures=_figures,
        paper_figures=partial(_paper_figures, sheet),
        cost_of_choices=points_lost,
    )
