"""Farkle in the records: its turns, farkles and averages."""

from typing import Any

from server.games.farkle.review import review
from server.games.farkle.state import Player, State, Turn
from server.games.farkle.view import column_view
from server.games.fields import Json
from server.games.moves import Source
from server.games.players import Presence
from server.games.recording import Account, Course, Recorder, places, points_lost


def account(course: Course[State]) -> Account:
    state = course.state
    seated = [state.players[player] for player in state.seating]
    ranks = places([(player.presence is not Presence.LEFT, state.counted(player)) for player in seated])
    rows = [_row(state, player, place) for player, place in zip(seated, ranks, strict=True)]
    attempts = (each for player in seated for turn in player.turns for each in turn.attempts)
    faces = [face for each in attempts for face in each.roll.read]
    return Account("points", rows, faces, {"turns": _turns(state)})


def recap(course: Course[State]) -> Json:
    state = course.state
    return {
        "review": None,
        "columns": [column_view(state, player) for player in state.seating],
        "whole_rounds": state.whole_rounds,
        "turns": _turns(state),
    }


def add_to_standing(row: dict[str, Any], entry: Json) -> None:
    for key in ("turns", "farkles", "banked"):
        row[key] = row.get(key, 0) + entry[key]
    row["best_turn"] = max(row.get("best_turn", 0), entry["best_turn"])


def _row(state: State, player: Player, place: int) -> Json:
    points = [turn.points for turn in player.turns]
    return {
        "name": player.name,
        # A game with no result ranks nobody, and shows what there was.
        "score": state.counted(player) if state.winners else player.total,
        "place": place,
        "turns": len(points),
        "farkles": points.count(0),
        "banked": player.total,
        "best_turn": max(points, default=0),
    }


def _turns(state: State) -> list[Json]:
    """Everyone's turns, in the order of play."""
    turns = {
        turn.order: {"round": index + 1, "seat": seat, **_as_json(turn)}
        for seat, player in enumerate(state.seating)
        for index, turn in enumerate(state.players[player].turns)
    }
    return [turns[order] for order in sorted(turns)]


def _as_json(turn: Turn) -> Json:
    throws = [
        {"held": each.kept, "dice": each.dice}
        | ({"on_screen": True} if each.roll.source is Source.SCREEN else {})
        for each in turn.attempts
    ]
    return {"throws": throws, "points": turn.points} | ({"edited": True} if turn.edited else {})


RECORDER = Recorder(
    account,
    recap,
    add_to_standing,
    ("turns", "farkles", "best_turn"),
    review=review,
    cost_of_choices=points_lost,
)
