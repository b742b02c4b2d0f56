"""Throwing, claiming, believing and doubting.

Whether a move is refused, and why, never depends on hidden faces.
"""

from dataclasses import replace

from server.games.fields import Faces
from server.games.game import game_over
from server.games.kocka_bas import seats
from server.games.kocka_bas.moves import Believe, Claim, Doubt, Join, Leave, SitIn, SitOut, Void
from server.games.kocka_bas.state import Bid, Phase, Reveal, State
from server.games.kocka_bas.values import HIGHEST, LADDER, claims_over
from server.games.moves import Correct, Finish, Move, Rename, Throw, Unread
from server.games.refusals import N_, Illegal, Malformed

DICE = 2


def play(state: State, move: Move) -> State:
    if isinstance(move, Rename):
        return seats.rename(state, move)
    if state.phase is Phase.OVER:
        raise game_over()
    match move:
        case Throw():
            return _throw(state, move)
        case Unread():
            return replace(state, throw=None) if state.throw else state
        case Claim(value):
            return _claim(state, value)
        case Believe():
            _require_unanswered_claim(state)
            return replace(state, phase=Phase.RAISE)
        case Doubt(faces):
            return _doubt(state, faces)
        case Void():
            if not state.bids and not state.throws:
                raise Illegal(N_("This round has not begun, so there is nothing to void."))
            return state.new_round(state.opener)
        case Finish():
            return state.finished()
        case Join():
            return seats.join(state, move)
        case SitOut() | SitIn() | Leave():
            return seats.come_or_go(state, move)
    raise NotImplementedError(move.type)


def amend(state: State, move: Move, faces: Faces) -> Move | None:
    """Only dice that a doubt has shown can be corrected."""
    _require_two(faces)
    if isinstance(move, Doubt) and state.bids[-1].throw:
        return Doubt(faces)
    if isinstance(move, Throw | Correct) and state.phase is Phase.FACES:
        return Throw(faces)
    return None


def dice_to_throw(state: State) -> frozenset[int]:
    return frozenset() if state.phase in (Phase.FACES, Phase.OVER) else frozenset({DICE})


def _throw(state: State, throw: Throw) -> State:
    _require_two(throw.faces)
    if state.phase is Phase.FACES:
        return _reveal(state, throw.faces)
    return replace(state, throw=throw, throws=state.throws + 1)


def _claim(state: State, value: int) -> State:
    _require_no_faces_due(state)
    if state.bid and value not in claims_over(state.bid.value):
        if state.bid.value == HIGHEST:
            raise Illegal(N_("Only 21 can answer 21."))
        raise Illegal(N_("%(value)s does not beat %(claim)s."), value=value, claim=state.bid.value)
    # 21 can answer 21 for ever, so only a ladder's worth of claims is kept.
    bids = (*state.bids, Bid(state.turn, value, state.throw, state.throws))[-len(LADDER) :]
    return replace(
        state, bids=bids, turn=state.next_after(state.turn), phase=Phase.ANSWER, throw=None, throws=0
    )


def _doubt(state: State, corrected: Faces | None) -> State:
    _require_unanswered_claim(state)
    throw = state.bids[-1].throw
    if faces := corrected or (throw and throw.faces):
        return _reveal(state, faces)
    return replace(state, phase=Phase.FACES, throw=None, throws=0)


def _reveal(state: State, faces: Faces) -> State:
    rules, bid, doubter = state.rules, state.bids[-1], state.turn
    truthful = rules.is_true(bid.value, faces)
    loser = doubter if truthful else bid.player
    points = rules.loss_on_21 if bid.value == HIGHEST else 1
    reverses = truthful and bid.value == HIGHEST

    after = _charge(state, loser, points)
    if reverses:
        after = replace(after, direction=-state.direction)
    if rules.scoring == "faults" and state.round == rules.rounds:
        after = after.finished()
    if not after.winners:
        opener = bid.player if reverses and rules.after_21 == "roller" else doubter
        after = replace(after.new_round(opener), round=state.round + 1)
    opens = None if after.winners else after.turn
    return replace(
        after, reveal=Reveal(state.round, bid, doubter, faces, truthful, loser, points, reverses, opens)
    )


def _charge(state: State, loser: int, points: int) -> State:
    player = state.players[loser]
    lives = max(0, player.lives - points) if state.rules.scoring == "lives" else player.lives
    return state.with_player(loser, lives=lives, faults=player.faults + points).with_enough_players()


def _require_two(faces: Faces) -> None:
    if len(faces) != DICE:
        raise Malformed(N_("Kocka-Bas is played with two dice."))


def _require_no_faces_due(state: State) -> None:
    if state.phase is Phase.FACES:
        raise Illegal(N_("First enter the two faces under the cup."))


def _require_unanswered_claim(state: State) -> None:
    _require_no_faces_due(state)
    if state.phase is Phase.OPEN:
        raise Illegal(N_("Nobody has claimed anything yet."))
    if state.phase is Phase.RAISE:
        raise Illegal(N_("That claim has been believed. Throw and claim, or undo."))
