"""The claims of a game of Kocka-Bas, each with as much of its throw as may be told.

This is the only place where the records touch hidden dice.
"""

from dataclasses import dataclass, field
from typing import Literal

from server.games.fields import Faces
from server.games.history import History, Step
from server.games.kocka_bas.moves import Believe, Claim, Doubt
from server.games.kocka_bas.state import Phase, State
from server.games.moves import Throw


@dataclass
class ToldClaim:
    """`counted` are the dice of its throws that the camera read, if they may be told."""

    round: int
    seat: int
    value: int
    answer: Literal["believed", "doubted"] | None = None
    answered_by: int | None = None
    loser: int | None = None
    faces: Faces | None = None
    truthful: bool | None = None
    earlier: list[Faces] = field(default_factory=list)
    counted: list[int] = field(default_factory=list)


def has_recap(state: State) -> bool:
    return state.phase is Phase.OVER and state.rules.recap


def told_claims(history: History[State]) -> list[ToldClaim]:
    """Seats are those at the end of the game.

    A doubt tells its dice. Only a recap tells more, and even then nothing of a claim that was left
    unanswered: finishing can be undone, and the claim would be live again.
    """
    seat = history.state.seating.index
    recap = has_recap(history.state)
    told: list[ToldClaim] = []
    claimed_throws: list[Throw] = []
    throws: list[Throw] = []
    for step in history.steps():
        before, move, reveal = step.before, step.move, step.after.reveal
        if before.phase is Phase.ANSWER and isinstance(move, Believe | Claim | Doubt):
            told[-1].answer = "doubted" if isinstance(move, Doubt) else "believed"
            told[-1].answered_by = seat(before.turn)
            if recap and not isinstance(move, Doubt):
                counting = before.bids[-1].throw
                _tell(told[-1], counting.faces if counting else None, step)
                _tell_every_throw(told[-1], claimed_throws, step)
        if reveal and reveal is not before.reveal:
            told[-1].loser = seat(reveal.loser)
            _tell(told[-1], reveal.faces, step)
            if recap:
                _tell_every_throw(told[-1], claimed_throws, step)
        if isinstance(move, Claim):
            told.append(ToldClaim(before.round, seat(before.turn), move.value))
            claimed_throws = throws
        if step.after.throws == 0:
            throws = []
        elif isinstance(move, Throw):
            throws.append(move)
    return told


def _tell(claim: ToldClaim, faces: Faces | None, answer: Step[State]) -> None:
    if faces:
        claim.faces = faces[::-1]
        claim.truthful = answer.before.rules.is_true(claim.value, faces)


def _tell_every_throw(claim: ToldClaim, throws: list[Throw], answer: Step[State]) -> None:
    """Throws that were replaced count too, or throwing again after a bad one would skew the faces."""
    counting = answer.before.bids[-1].throw
    replaced = throws[:-1] if counting else throws
    claim.earlier = [throw.faces[::-1] for throw in replaced]
    claim.counted = [face for throw in replaced if throw.shot is not None for face in throw.faces]
    if counting and counting.shot is not None and claim.faces:
        claim.counted += claim.faces
