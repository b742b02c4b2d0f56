"""Splits each Yacht total into luck and choices.

A throw moves a player's prospects by luck. A choice lowers them by what it is worse than the best.
So total = expected + luck + choices - unplayed, where `unplayed` is the worth of boxes left open.
"""

from collections import Counter
from itertools import zip_longest

from server.coach import Coach, Option, coach_for
from server.games.history import History
from server.games.yacht.boxes import BOXES
from server.games.yacht.moves import Hold, Score
from server.games.yacht.state import State
from server.records.account import Json
from server.records.turns import Roll, Turn, scored_turns

COSTLIEST_NAMED = 3
# A smaller cost would be shown as 0.0.
WORTH_NAMING = 0.05


def review(history: History[State]) -> Json:
    coach, turns = coach_for(history.state.rules.long_straight), scored_turns(history)
    players = [
        _review_player(coach, [turn for turn in turns if turn.entry.seat == seat])
        for seat in range(len(history.state.players))
    ]
    return {"expected": coach.expected(), "players": players}


def _review_player(coach: Coach, turns: list[Turn]) -> Json:
    open_boxes = list(BOXES)
    luck = 0.0
    choices: list[Json] = []
    for turn in turns:
        prospects = coach.expected(open_boxes)
        for throw, (roll, following) in enumerate(zip_longest(turn.rolls, turn.rolls[1:]), start=1):
            options = coach.options(open_boxes, roll.dice, throw)
            best, chosen = options[0], next(each for each in options if _fits(each, turn, following))
            luck += best.expected - prospects
            prospects = chosen.expected
            choices.append(
                {
                    "round": turn.round,
                    "throw": throw,
                    "dice": roll.dice,
                    "chosen": chosen.action,
                    "best": best.action,
                    "cost": max(0.0, best.expected - chosen.expected),
                }
            )
        open_boxes.remove(turn.entry.box)
    costliest = sorted(choices, key=lambda choice: -choice["cost"])[:COSTLIEST_NAMED]
    return {
        "total": sum(turn.entry.points for turn in turns),
        "luck": luck,
        "choices": 0.0 - sum(choice["cost"] for choice in choices),
        "unplayed": coach.expected(open_boxes),
        "costliest": [choice for choice in costliest if choice["cost"] >= WORTH_NAMING],
    }


def _fits(option: Option, turn: Turn, following: Roll | None) -> bool:
    """Whether the player may have chosen this. The best that fits gets the benefit of the doubt."""
    if following is None:
        return option.move == Score(turn.entry.box)
    if not isinstance(option.move, Hold):
        return False
    kept, held, dice = Counter(option.move.faces), Counter(following.held), Counter(following.dice)
    # A correction can leave dice that don't contain the held ones.
    if following.held_is_certain or not held <= dice:
        return kept == held
    return held <= kept <= dice
