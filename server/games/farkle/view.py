"""What the screens show of Farkle, in which nothing is secret."""

from dataclasses import asdict
from typing import TypedDict

from server.games.farkle.scoring import dice_left, farkle_chance
from server.games.farkle.state import State
from server.games.fields import Faces
from server.games.views import GameView, PlayerView, player_view


class ColumnView(PlayerView):
    turns: list[int]
    total: int
    counted: int


class WayView(TypedDict):
    faces: Faces
    points: int
    left: int
    farkle_chance: float


class TurnView(TypedDict):
    seat: int
    points: int
    dice: Faces
    lost: int


class FarkleView(GameView):
    players: list[ColumnView]
    throws: int
    dice: Faces
    held: Faces
    aside: Faces
    aside_points: int
    ways: list[WayView]
    turn_points: int
    least: int
    closer: int | None
    to_pass: int | None
    last_turn: TurnView | None
    whole_rounds: int | None


def view(state: State) -> FarkleView:
    seat, closing = state.seating.index, state.closing
    return {
        "rules": asdict(state.rules),
        "players": [column_view(state, player) for player in state.seating],
        "turn": None if state.over else seat(state.turn),
        "winners": sorted(map(seat, state.winners)),
        "actions": _actions(state),
        "round": state.round,
        "throws": len(state.attempts),
        "dice": state.dice,
        "held": state.held,
        "aside": state.aside,
        "aside_points": state.aside_points,
        "ways": [_way(state, *way) for way in state.ways],
        "turn_points": state.turn_points,
        "least": state.least,
        "closer": seat(closing[1]) if closing else None,
        "to_pass": state.to_pass,
        "last_turn": _last_turn(state),
        "whole_rounds": state.whole_rounds,
    }


def column_view(state: State, index: int) -> ColumnView:
    player = state.players[index]
    return {
        **player_view(state, index),
        "turns": [turn.points for turn in player.turns],
        "total": player.total,
        "counted": state.counted(player),
    }


def _way(state: State, faces: Faces, points: int) -> WayView:
    left = dice_left(len(state.dice), len(faces))
    chance = farkle_chance(state.rules.scoring, left)
    return {"faces": faces, "points": points, "left": left, "farkle_chance": chance}


def _last_turn(state: State) -> TurnView | None:
    if not (last := state.last_turn):
        return None
    player, turn = last
    attempt = turn.attempts[-1] if turn.by_dice else None
    return {
        "seat": state.seating.index(player),
        "points": turn.points,
        "dice": attempt.dice if attempt else (),
        "lost": attempt.points if attempt and not turn.points else 0,
    }


def _actions(state: State) -> list[str]:
    actions = {
        "throw": not state.over,
        "hold": state.attempts,
        "bank": state.attempts and state.turn_points >= state.least,
        "score": not state.over,
        "edit": any(player.turns for player in state.players),
        **state.common_actions(),
    }
    return [action for action, legal in actions.items() if legal]
