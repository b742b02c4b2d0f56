"""Yacht in the records: score sheets, turns, the review and hints."""

from server.coach import coach_for
from server.games.history import History
from server.games.yacht.boxes import BOXES
from server.games.yacht.rules import require_dice
from server.games.yacht.state import State
from server.records.account import Account, Json, Recorder, places
from server.records.review import review
from server.records.turns import Turn, scored_turns

HINTS = 5


def account(history: History[State]) -> Account:
    state, turns = history.state, scored_turns(history)
    players = [
        {
            "name": player.name,
            "score": player.total,
            "place": place,
            "boxes": dict(zip(BOXES, player.boxes, strict=True)),
        }
        for player, place in zip(state.players, places([each.total for each in state.players]), strict=True)
    ]
    faces = [face for turn in turns for roll in turn.rolls for face in roll.read]
    return Account("points", players, faces, {"turns": list(map(_as_json, turns))})


def afterword(history: History[State]) -> Json:
    return {"review": review(history) if history.state.winners else None}


def add_to_standing(row: Json, entry: Json) -> None:
    """A game that was cut short would drag the average down, so only full sheets count."""
    if "sheets" not in row:
        row.update(sheets=0, best=None, average=None)
    if None not in entry["boxes"].values():
        sheets, total = row["sheets"], entry["score"]
        average = ((row["average"] or 0) * sheets + total) / (sheets + 1)
        row.update(sheets=sheets + 1, best=max(row["best"] or 0, total), average=average)


def hint(state: State) -> Json:
    """The best moves now, each with the final total it leads to on average. Raises a `Refusal`."""
    require_dice(state)
    player = state.players[state.turn]
    options = coach_for(state.rules.long_straight).options(player.open_boxes, state.dice, state.throws)
    return {
        "seat": state.turn,
        "dice": state.dice,
        "throws": state.throws,
        "expected": player.total + options[0].expected,
        "options": [
            {"move": each.action, "expected": player.total + each.expected} for each in options[:HINTS]
        ],
    }


def _as_json(turn: Turn) -> Json:
    return {
        "round": turn.round,
        "seat": turn.entry.seat,
        "throws": [{"held": roll.held, "dice": roll.dice} for roll in turn.rolls],
        "box": turn.entry.box,
        "points": turn.entry.points,
    }


RECORDER = Recorder(account, afterword, add_to_standing, BOXES)
