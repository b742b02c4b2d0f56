"""Splits each total on a score sheet into luck and choices.

A throw moves a player's prospects by luck. A choice lowers them by what it is worse than the best.
So total = expected + luck + choices - unplayed, where `unplayed` is the worth of boxes left open.
"""

from itertools import zip_longest

from server.games.advice import Solution
from server.games.dice import among
from server.games.fields import Json
from server.games.moves import Hold, Roll
from server.games.recording import Course
from server.games.yacht.advice import Option, SolvedSheet
from server.games.yacht.moves import Score
from server.games.yacht.sheets import DICE, Filled
from server.games.yacht.state import Entry, Player, State

COSTLIEST_NAMED = 3
# A smaller cost would be shown as 0.0.
WORTH_NAMING = 0.05


def entries(course: Course[State]) -> list[Entry]:
    """The scored turns, in order."""
    return [step.after.entry for step in course.steps if isinstance(step.move, Score) and step.after.entry]


def review(course: Course[State], solution: Solution) -> Json:
    solved, turns = SolvedSheet(course.state.sheet, solution), entries(course)
    players = [
        _review_player(solved, player, [turn for turn in turns if turn.seat == seat])
        for seat, player in enumerate(course.state.players)
    ]
    return {"review": {"expected": solved.expected(), "players": players}}


def _review_player(solved: SolvedSheet, player: Player, turns: list[Entry]) -> Json:
    filled: Filled = (None,) * len(player.boxes)
    luck = 0.0
    choices: list[Json] = []
    for turn in turns:
        prospects = solved.expected(filled)
        for attempt, following in zip_longest(turn.attempts, [each.roll for each in turn.attempts[1:]]):
            options = solved.options(filled, attempt.roll.faces, attempt.throw)
            best, chosen = options[0], next(each for each in options if _fits(each, turn, following))
            luck += best.expected - prospects
            prospects = chosen.expected
            choices.append(
                {
                    "round": turn.round,
                    "throw": attempt.throw,
                    "dice": attempt.roll.faces,
                    "chosen": chosen.action,
                    "best": best.action,
                    "cost": max(0.0, best.expected - chosen.expected),
                }
            )
        filled = solved.sheet.with_score(filled, turn.box, turn.points)
    costliest = sorted(choices, key=lambda choice: -choice["cost"])[:COSTLIEST_NAMED]
    return {
        "total": player.total,
        "luck": luck,
        "choices": 0.0 - sum(choice["cost"] for choice in choices),
        "unplayed": solved.expected(filled),
        "costliest": [choice for choice in costliest if choice["cost"] >= WORTH_NAMING],
    }


def _fits(option: Option, turn: Entry, following: Roll | None) -> bool:
    """Whether the player may have chosen this. The best that fits gets the benefit of the doubt."""
    if following is None:
        return option.move == Score(turn.box)
    if not isinstance(option.move, Hold):
        return False
    if following.kept is not None and len(following.kept) < DICE:
        return option.move.faces == following.kept
    return among(option.move.faces, following.faces)
