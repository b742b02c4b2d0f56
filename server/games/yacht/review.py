"""Splits each total on a score sheet into luck and choices.

A choice lowers a player's prospects by what it is worse than the best. Only choices that the table saw are
judged. So total = expected + luck + choices - unplayed, where `unplayed` is the worth of boxes left open,
and `luck` is the rest: the dice, and any choices that were not seen.
"""

from collections.abc import Iterator
from itertools import zip_longest

from server.games.advice import Solution
from server.games.dice import among
from server.games.fields import Json
from server.games.moves import Hold, Roll, Source
from server.games.recording import Course, choice_figures
from server.games.yacht.advice import Option, SolvedSheet
from server.games.yacht.moves import Score
from server.games.yacht.sheets import DICE, THROWS, Filled
from server.games.yacht.state import Column, Entry, State


def review(course: Course[State], solution: Solution) -> Json:
    state = course.state
    solved = SolvedSheet(state.sheet, solution)
    players = [
        _review_player(solved, state.players[player].entries[: state.whole_rounds])
        for player in state.seating
    ]
    return {"review": {"expected": solved.expected(), "players": players}}


def _review_player(solved: SolvedSheet, entries: tuple[Entry, ...]) -> Json:
    column = Column.of(solved.sheet, entries)
    choices: list[Json] = []
    seen = 0
    for index, turn in enumerate(entries):
        judged = list(_judged(solved, Column.of(solved.sheet, entries[:index]).boxes, turn))
        choices += [{"round": index + 1, **choice} for choice in judged]
        seen += bool(judged) and not _unseen_throws(turn) and len(judged) == turn.attempts[-1].throw
    figures, unplayed = choice_figures(choices), solved.expected(column.boxes)
    return {
        "total": column.total,
        "luck": column.total + unplayed - figures["choices"] - solved.expected(),
        "unplayed": unplayed,
        **figures,
        "turns": len(entries),
        "turns_seen": seen,
    }


def _judged(solved: SolvedSheet, filled: Filled, turn: Entry) -> Iterator[Json]:
    """The choices that are known. Where a throw's number is not, the kindest one is taken."""
    unseen = _unseen_throws(turn)
    for attempt, following in zip_longest(turn.attempts, turn.attempts[1:]):
        if following and following.throw != attempt.throw + 1:
            continue
        readings = []
        for throw in range(attempt.throw, attempt.throw + unseen + 1):
            options = solved.options(filled, attempt.roll.faces, throw)
            fitting = [each for each in options if _fits(each, turn, following.roll if following else None)]
            if len(fitting) == 1:
                readings.append(
                    (max(0.0, options[0].expected - fitting[0].expected), throw, fitting[0], options[0])
                )
        if readings and not (following and unseen and following.roll.kept is None):
            cost, throw, chosen, best = min(readings, key=lambda reading: reading[0])
            yield {
                "throw": None if unseen else throw,
                "dice": attempt.roll.faces,
                "chosen": chosen.action,
                "best": best.action,
                "cost": cost,
            }


def _unseen_throws(turn: Entry) -> int:
    """How many throws may have been made and never typed or photographed."""
    is_told = any(each.roll.source in (Source.TYPED, Source.PHOTO) for each in turn.attempts)
    return THROWS - turn.attempts[-1].throw if is_told else 0


def _fits(option: Option, turn: Entry, following: Roll | None) -> bool:
    """Whether the player may have chosen this."""
    if following is None:
        return bool(turn.dice) and option.move == Score(turn.box)
    if not isinstance(option.move, Hold):
        return False
    if following.kept is not None and len(following.kept) < DICE:
        return option.move.faces == following.kept
    return among(option.move.faces, following.faces)
