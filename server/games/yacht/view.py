"""What the screens show of a game of Yacht, in which nothing is secret."""

from dataclasses import asdict
from typing import Any

from server.games.yacht.boxes import BOXES, DICE, points
from server.games.yacht.state import THROWS, State


def view(state: State) -> dict[str, Any]:
    open_boxes = state.players[state.turn].open_boxes if state.dice else ()
    return {
        "rules": asdict(state.rules),
        "players": [
            {
                "id": seat,
                "name": player.name,
                "boxes": dict(zip(BOXES, player.boxes, strict=True)),
                "total": player.total,
            }
            for seat, player in enumerate(state.players)
        ],
        "turn": None if state.winners else state.turn,
        "winners": state.winners,
        "actions": _actions(state),
        "round": state.round,
        "throws": state.throws,
        "dice": state.dice,
        "held": state.held,
        "held_positions": state.held_positions,
        "options": {box: points(box, state.dice, state.rules.long_straight) for box in open_boxes},
        "last_score": state.entry and asdict(state.entry),
        "shot": state.last_throw and state.last_throw.shot,
    }


def _actions(state: State) -> list[str]:
    throw_left = not state.winners and state.throws < THROWS
    actions = {
        "throw": throw_left and len(state.held) < DICE,
        "hold": throw_left and state.dice,
        "score": state.dice,
        "correct": state.last_throw,
        "finish": not state.winners,
        "rename": True,
    }
    return [action for action, legal in actions.items() if legal]
