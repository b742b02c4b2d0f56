"""What may be told of a game's hidden dice: beside each claim, and in a log that leaves the table.

This is the only place where the records touch them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from server.games.fields import Faces
from server.games.kocka_bas.moves import Believe, Claim, Concede, Doubt, Turn, Verdict
from server.games.kocka_bas.state import Bid, Phase, State
from server.games.moves import Roll
from server.games.recording import Course


@dataclass
class DisclosedClaim:
    """`counted` are the dice of its throws that were read from a picture, if they may be told."""

    round: int
    seat: int
    value: int
    answer: Literal["believed", "doubted", "conceded"] | None = None
    answered_by: int | None = None
    loser: int | None = None
    faces: Faces | None = None
    truthful: bool | None = None
    earlier: list[Faces] = field(default_factory=list)
    counted: list[int] = field(default_factory=list)

    @property
    def was_accepted(self) -> bool:
        """Whether it was answered without a look at its dice."""
        return self.answer in ("believed", "conceded")


def has_recap(state: State) -> bool:
    return state.over and state.rules.recap


def disclosed_claims(course: Course[State]) -> list[DisclosedClaim]:
    """Seats are those at the end of the game.

    A doubt tells its dice. Only a recap tells more, and even then nothing of a claim that was left
    unanswered: finishing can be undone, and the claim would be live again.
    """
    state = course.state
    seat = state.seating.index
    told: list[DisclosedClaim] = []
    bids: list[Bid] = []
    for step in course.steps:
        before, move, reveal = step.before, step.move, step.after.reveal
        if before.phase is Phase.ANSWER and isinstance(move, Believe | Claim | Doubt | Turn):
            told[-1].answer = "doubted" if isinstance(move, Doubt) else "believed"
            told[-1].answered_by = None if isinstance(move, Turn) else seat(before.turn)
        if isinstance(move, Concede):
            told[-1].answer = "conceded"
            told[-1].answered_by = told[-1].loser = seat(before.turn)
        elif isinstance(move, Verdict):
            told[-1].truthful = move.truthful
            told[-1].loser = told[-1].answered_by if move.truthful else told[-1].seat
        elif isinstance(move, Claim):
            told.append(DisclosedClaim(before.round, seat(before.turn), move.value))
            bids.append(step.after.bids[-1])
        elif reveal and reveal is not before.reveal:
            told[-1].loser, told[-1].faces, bids[-1] = seat(reveal.loser), reveal.faces[::-1], reveal.bid
        elif step.after.bid:
            bids[-1] = step.after.bid  # its dice may come after it
    for claim, bid in zip(told, bids, strict=True):
        if has_recap(state) and (claim.was_accepted or claim.faces):
            _tell_every_throw(claim, bid)
        if claim.faces:
            claim.truthful = state.rules.is_true(claim.value, claim.faces)
    return told


def _tell_every_throw(claim: DisclosedClaim, bid: Bid) -> None:
    """Throws that were replaced count too, or throwing again after a bad one would skew the faces.

    A cup that was read only because it was doubted would skew them as well.
    """
    read = [throw for throw in bid.earlier if not throw.concealed]
    claim.earlier = [throw.faces[::-1] for throw in read]
    if (throw := bid.roll) and not throw.concealed:
        claim.faces = claim.faces or throw.faces[::-1]
        if claim.faces == throw.faces[::-1] and any(throw.id == each.id for each in bid.thrown):
            read.append(throw)
    claim.counted = [face for throw in read if throw.shot is not None for face in throw.faces]


def disclosed(states: Sequence[State], hidden: Sequence[Roll]) -> set[int]:
    """Dice that are turned unseen keep their `id`, so a doubt shows one look at them and no other."""
    doubted = {state.reveal.bid.roll.number for state in states if state.reveal and state.reveal.bid.roll}
    end = states[-1]
    return doubted | {roll.number for roll in hidden if has_recap(end) and roll.id in end.secrets.shown}
