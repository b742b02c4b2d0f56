"""Splits each total in Farkle into luck and choices.

A choice costs what it is worse than the best one on average. Only choices that the table saw are judged,
and none in the last round, where the average is not the aim. So total = expected + luck + choices, where
`luck` is the rest: the dice, and any choices that were not judged.
"""

from collections.abc import Iterator
from itertools import zip_longest

from server.games.advice import Solution
from server.games.farkle.advice import SolvedTurn
from server.games.farkle.moves import Bank
from server.games.farkle.state import Rules, State, Turn
from server.games.fields import Json
from server.games.moves import Hold
from server.games.recording import Course, choice_figures


def review(course: Course[State], solution: Solution) -> Json:
    state = course.state
    players = [
        _review_player(state.rules, solution, state.players[player].turns[: state.whole_rounds])
        for player in state.seating
    ]
    usual = SolvedTurn(state.rules, solution, state.rules.minimum)
    return {"review": {"expected": usual.expected(), "players": players}}


def _review_player(rules: Rules, solution: Solution, turns: tuple[Turn, ...]) -> Json:
    choices: list[Json] = []
    expected, total = 0.0, sum(turn.points for turn in turns)
    for index, turn in enumerate(turns):
        solved = SolvedTurn(rules, solution, turn.least)
        expected += solved.expected()
        if not turn.is_last:
            choices += [{"round": index + 1, **choice} for choice in _judged(solved, turn)]
    figures = choice_figures(choices)
    return {
        "total": total,
        "expected": expected,
        "luck": total - figures["choices"] - expected,
        **figures,
        "turns": len(turns),
        "turns_seen": sum(turn.by_dice for turn in turns),
    }


def _judged(solved: SolvedTurn, turn: Turn) -> Iterator[Json]:
    for number, (attempt, following) in enumerate(zip_longest(turn.attempts, turn.attempts[1:]), 1):
        if following or (turn.by_dice and turn.points):
            made = Hold(following.kept) if following else Bank()
            options = solved.options(attempt.points, attempt.dice)
            chosen = next(option for option in options if option.move == made)
            yield {
                "throw": number,
                "dice": attempt.dice,
                "aside_points": attempt.points,
                "chosen": chosen.action,
                "best": options[0].action,
                "cost": max(0.0, options[0].expected - chosen.expected),
            }
