"""Schocken in the records: its rounds, and who lost them. A round that was not finished is never told."""

from collections.abc import Sequence
from typing import Any

from server.games.fields import Json
from server.games.moves import Roll
from server.games.players import Presence
from server.games.recording import Account, Course, Recorder, Scoring, places
from server.games.refusals import N_
from server.games.schocken.state import Result, State
from server.games.schocken.view import result_view

_TALLIES = ("lost_game", "rounds_lost", "chips_taken", "schock_outs")


def account(course: Course[State]) -> Account:
    state, results = course.state, _results(course)
    merits = [
        (index not in state.losers, state.players[index].presence is Presence.PLAYING)
        for index in state.seating
    ]
    players = [
        {"name": state.names[index], "score": state.players[index].halves, "place": place}
        | _tally(state, results, index)
        for index, place in zip(state.seating, places(merits), strict=True)
    ]
    rolls = (roll for result in results for hand in result.hands for roll in hand.rolls)
    return Account("halves", players, [face for roll in rolls for face in roll.read], recap(course))


def recap(course: Course[State]) -> Json:
    return {"rounds": [result_view(course.state, result) for result in _results(course)]}


def add_to_standing(row: dict[str, Any], entry: Json) -> None:
    for tally in _TALLIES:
        row[tally] = row.get(tally, 0) + entry[tally]


def disclosed(states: Sequence[State], _hidden: Sequence[Roll]) -> set[int]:
    open_throws = {state.shown.number for state in states if state.shown}
    return open_throws.union(*{state.uncovered for state in states})


def _results(course: Course[State]) -> list[Result]:
    ends = (step.after.result for step in course.steps if step.after.result is not step.before.result)
    return [result for result in ends if result]


def _tally(state: State, results: list[Result], player: int) -> dict[str, int]:
    lost = [result for result in results if result.worst == player]
    return {
        "lost_game": int(player in state.losers),
        "rounds_lost": len(lost),
        "chips_taken": sum(result.chips for result in lost),
        "schock_outs": sum(result.is_schock_out and result.best == player for result in results),
    }


def _paper_figures(entry: Json) -> Json:
    """Bare totals tell who lost the game, and nothing of its rounds."""
    return {**dict.fromkeys(_TALLIES, 0), "lost_game": int(entry["place"] > 1), **entry}


RECORDER = Recorder(
    account,
    recap,
    add_to_standing,
    _TALLIES,
    disclosed=disclosed,
    scorings=(Scoring("halves", N_("Halves lost"), lowest_wins=True, one_loser=True),),
    paper_figures=_paper_figures,
)
