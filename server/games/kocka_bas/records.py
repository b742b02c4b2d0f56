"""Kocka-Bas in the records: places, bluffs, doubts and the recap."""

from typing import Any

from server.games.advice import Solution
from server.games.fields import Json
from server.games.kocka_bas.disclosure import DisclosedClaim, disclosed, disclosed_claims, has_recap
from server.games.kocka_bas.equilibrium import Equilibrium
from server.games.kocka_bas.moves import Claim, Lose
from server.games.kocka_bas.seats import restarts_round
from server.games.kocka_bas.state import State
from server.games.kocka_bas.values import RANK, value_of
from server.games.moves import Void
from server.games.players import Presence
from server.games.recording import Account, Course, Recorder, Scoring, Step, places
from server.games.refusals import N_

_TALLIES = ("claims", "bluffs", "got_away", "doubts", "right_doubts")


def account(course: Course[State]) -> Account:
    state, claims = course.state, disclosed_claims(course)
    by_lives = state.rules.scoring == "lives"
    players = []
    for seat, (index, place) in enumerate(zip(state.seating, _places(course), strict=True)):
        player = state.players[index]
        tally = _tally(claims, seat)
        if not has_recap(state):
            tally = {**tally, "bluffs": None, "got_away": None}
        score = player.lives if by_lives else player.faults
        players.append({"name": player.name, "score": score, "place": place, **tally})
    faces = [face for claim in claims for face in claim.counted]
    return Account(state.rules.scoring, players, faces, {"claims": list(map(_as_json, claims))})


def recap(course: Course[State]) -> Json:
    claims = disclosed_claims(course)
    return {"recap": _recap(course.state, claims), "story": _story(course, claims)}


def review(course: Course[State], solution: Solution) -> Json:
    claims, best = disclosed_claims(course), Equilibrium(solution)
    told = _recap(course.state, claims)
    costliest = [_costliest_answer(claims, seat, best) for seat in range(len(course.state.seating))]
    return {"recap": told and {**told, "costliest": costliest}}


def _recap(state: State, claims: list[DisclosedClaim]) -> Json | None:
    if not has_recap(state):
        return None
    tallies = [_tally(claims, seat) for seat in range(len(state.seating))]
    return {
        "claims": list(map(_as_json, claims)),
        "players": tallies,
        "boldest_bluff": _boldest_bluff(claims),
        "best_doubters": _best_doubters(tallies),
    }


def _story(course: Course[State], claims: list[DisclosedClaim]) -> list[Json]:
    """The claims in order, between the rounds that began again and the people who came and went."""
    story: list[Json] = []
    told = iter(claims)
    for step in course.steps:
        before, move = step.before, step.move
        if isinstance(move, Claim):
            story.append({"type": "claim", **_as_json(next(told))})
        story += _comings_and_goings(step, course.state)
        if isinstance(move, Lose):
            seat = course.state.seating.index(before.player_at(move.seat))
            story.append({"type": "lose", "round": before.round, "seat": seat, "points": move.points})
        elif isinstance(move, Void):
            story.append({"type": "void", "round": before.round})
        elif restarts_round(before, move, step.after):
            story.append({"type": "restart", "round": before.round})
    return story


def _comings_and_goings(step: Step[State], end: State) -> list[Json]:
    before, found = step.before.players, []
    for index, player in enumerate(step.after.players if step.after.players is not before else ()):
        if index >= len(before):
            change = "join"
        elif (player.presence is Presence.LEFT) != (before[index].presence is Presence.LEFT):
            change = "leave" if player.presence is Presence.LEFT else "return"
        else:
            continue
        found.append((change, end.seating.index(index)))
    return [{"type": change, "round": step.before.round, "seat": seat} for change, seat in found]


def _costliest_answer(claims: list[DisclosedClaim], seat: int, best: Equilibrium) -> Json | None:
    """With the dice known: by how much an answer raised the chance of losing the round."""
    costs: list[Json] = []
    for index, claim in enumerate(claims):
        if claim.answered_by == seat and claim.truthful is not None:
            loses_otherwise = 1.0 if claim.answer == "conceded" else best.loses(claim.value)
            doubting_loses_more = claim.truthful - loses_otherwise
            cost = doubting_loses_more if claim.answer == "doubted" else -doubting_loses_more
            costs += [{"claim": index, "answer": claim.answer, "cost": cost}] if cost > 0 else []
    return max(costs, key=lambda each: each["cost"], default=None)


def add_to_standing(row: dict[str, Any], entry: Json) -> None:
    for tally in _TALLIES:
        row[tally] = row.get(tally, 0) + (entry.get(tally) or 0)


def _places(course: Course[State]) -> list[int]:
    """By score among those still in. Behind them, whoever stayed in longer is ahead."""
    state = course.state
    lasted = dict.fromkeys(state.seating, -1)
    for number, step in enumerate(course.steps):
        if step.after.players is not step.before.players:
            lasted |= {index: number for index, player in enumerate(step.before.players) if player.can_win}

    def merit(index: int) -> tuple[bool, int]:
        player = state.players[index]
        score = player.lives if state.rules.scoring == "lives" else -player.faults
        return player.can_win, score if player.can_win else -1 if player.never_played else lasted[index]

    return places([merit(index) for index in state.seating])


def _tally(claims: list[DisclosedClaim], seat: int) -> Json:
    made = [claim for claim in claims if claim.seat == seat]
    bluffs = [claim for claim in made if claim.truthful is False]
    doubts = [
        claim
        for claim in claims
        if claim.answered_by == seat and claim.loser is not None and not claim.was_accepted
    ]
    return {
        "claims": len(made),
        "bluffs": len(bluffs),
        "got_away": sum(bluff.was_accepted for bluff in bluffs),
        "doubts": len(doubts),
        "right_doubts": sum(not doubt.truthful for doubt in doubts),
    }


def _boldest_bluff(claims: list[DisclosedClaim]) -> Json | None:
    """The claim furthest above its throw. Among equals, one that was believed, then the first."""
    bluffs = [
        {"claim": index, "steps": steps}
        for index, claim in enumerate(claims)
        if claim.faces and (steps := RANK[claim.value] - RANK[value_of(claim.faces)]) > 0
    ]
    return max(bluffs, key=lambda bluff: (bluff["steps"], claims[bluff["claim"]].was_accepted), default=None)


def _best_doubters(tallies: list[Json]) -> list[int]:
    """Who caught the most lies. Among equals, who needed the fewest doubts."""
    ranked = places([(tally["right_doubts"], -tally["doubts"]) for tally in tallies])
    return [seat for seat, place in enumerate(ranked) if place == 1 and tallies[seat]["right_doubts"]]


def _as_json(claim: DisclosedClaim) -> Json:
    return {key: value for key, value in vars(claim).items() if key != "counted"}


RECORDER = Recorder(
    account,
    recap,
    add_to_standing,
    _TALLIES,
    review=review,
    disclosed=disclosed,
    scorings=(
        Scoring("lives", N_("Lives"), last_one_wins=True),
        Scoring("faults", N_("Faults"), lowest_wins=True),
    ),
    paper_figures=lambda entry: entry,
)
