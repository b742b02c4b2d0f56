"""Throwing, claiming, believing and doubting.

Whether a move is refused, and why, never depends on hidden faces.
"""

from dataclasses import replace

from server.games.dice import Dice
from server.games.fields import Faces, not_one_of
from server.games.game import game_over
from server.games.kocka_bas import seats
from server.games.kocka_bas.moves import Believe, Claim, Concede, Doubt, Lose, Turn, Verdict
from server.games.kocka_bas.state import Bid, Phase, Reveal, State
from server.games.kocka_bas.values import HIGHEST, LADDER, claims_over
from server.games.moves import (
    Finish,
    Join,
    Leave,
    Move,
    Rename,
    Roll,
    SitIn,
    SitOut,
    Source,
    Uncover,
    Unread,
    Void,
)
from server.games.players import Actor
from server.games.refusals import N_, Illegal, Malformed

DICE = 2
# Of the throws before one claim. More than that is somebody toying with the cup.
_KEPT_THROWS = 100


def play(state: State, move: Move) -> State:
    if move.v != state.edition:
        state = replace(state, edition=move.v)
    if isinstance(move, Rename):
        return state.renamed(move)
    if state.over:
        raise game_over()
    match move:
        case Roll():
            return _roll(state, move)
        case Uncover(roll):
            return _uncover(state, roll)
        case Unread():
            return replace(state, roll=None) if state.roll else state
        case Claim():
            return _claim(state, move)
        case Believe():
            _require_unanswered_claim(state)
            return _believed(state)
        case Doubt(faces):
            return _doubt(state, faces)
        case Concede():
            return _concede(state)
        case Turn(seat):
            return _hand_cup_to(state, state.player_at(seat))
        case Verdict(truthful):
            if state.phase is not Phase.FACES:
                raise Illegal(N_("No doubt is waiting for its dice."))
            return replace(_judged(state, truthful=truthful), reveal_stands=False, has_written_round=True)
        case Lose():
            return _lose(state, move)
        case Void():
            if not state.bids and not state.throws:
                raise Illegal(N_("This round has not begun, so there is nothing to void."))
            return state.new_round(state.opener)
        case Finish():
            return state.finished(with_result=state.round > 1 or move.v == 1)
        case Join():
            return seats.join(state, move)
        case SitOut() | SitIn() | Leave():
            return seats.come_or_go(state, move)
    raise NotImplementedError(move.type)


def amend(state: State, move: Move, faces: Faces) -> Move | None:
    """A doubt that showed dice can be corrected."""
    if not (isinstance(move, Doubt) and replace(state, edition=move.v).may_show(roll := state.bids[-1].roll)):
        return None
    if roll and roll.source is Source.COMPUTER:
        raise Illegal(N_("The computer's dice cannot be misread."))
    return replace(move, faces=faces)


def actor(state: State) -> Actor | None:
    if state.over:
        return None
    player = state.bids[-1].player if state.phase is Phase.FACES else state.turn
    own = state.roll.faces if state.roll and state.roll.source is Source.COMPUTER else None
    return state.as_actor(player, own)


def remember(restored: State, abandoned: State) -> State:
    """Keeps the secrets, and what became known of a claim's dice after the move that is undone."""
    state = replace(restored, secrets=restored.secrets | abandoned.secrets)
    later = abandoned.bid or (abandoned.reveal and abandoned.reveal.bid)
    is_open = state.phase is not Phase.FACES and state.bid and not state.bid.roll
    if is_open and later and later.number == state.bids[-1].number and (later.roll or later.is_lost):
        return _with_claimed_dice(state, later.roll)
    return state


def dice(state: State) -> Dice:
    bid = state.bid
    return Dice(
        DICE,
        hidden=True,
        lacking=bid is not None and not (bid.roll or bid.is_lost),
        due=state.phase is Phase.FACES,
        spent=state.spent,
        sealed=state.sealed,
    )


def _roll(state: State, roll: Roll) -> State:
    if len(roll.faces) != DICE:
        raise Malformed(N_("Kocka-Bas is played with two dice."))
    if state.phase is Phase.FACES:
        # A photo has a picture to show. Typed faces are only somebody's word.
        return _reveal(state if roll.shot is None else _with_claimed_dice(state, roll), roll.faces)
    return replace(state, roll=roll, throws=state.throws + 1, thrown=(*state.thrown, roll)[-_KEPT_THROWS:])


def _uncover(state: State, roll: Roll | None) -> State:
    state = _with_claimed_dice(state, roll)
    if state.phase is Phase.FACES and roll:
        return _reveal(state, roll.faces)
    return _believed(state) if state.phase is Phase.RAISE else state


def _with_claimed_dice(state: State, roll: Roll | None) -> State:
    bid = replace(state.bids[-1], roll=roll, is_lost=roll is None)
    if roll and state.phase is not Phase.FACES and all(roll.id != each.id for each in bid.thrown):
        # It was not counted when it was thrown, or that was undone.
        was_shake = bid.after_shake and len(bid.thrown) == 1
        bid = replace(bid, thrown=(*bid.thrown, roll), throws=bid.throws + (not was_shake))
    return replace(
        state.with_bid(bid), spent=roll.id if roll and roll.source is Source.CAMERA else state.spent
    )


def _claim(state: State, claim: Claim) -> State:
    _require_no_faces_due(state)
    if state.bid and claim.value not in claims_over(state.bid.value):
        if state.bid.value == HIGHEST:
            raise Illegal(N_("Only 21 can answer 21."))
        raise Illegal(N_("%(value)s does not beat %(claim)s."), value=claim.value, claim=state.bid.value)
    bid = Bid(
        state.turn, claim.value, state.roll, state.own_throws, claim.number, state.thrown, state.after_shake
    )
    # 21 can answer 21 for ever, so only a ladder's worth of claims is kept.
    bids = (*state.bids, bid)[-len(LADDER) :]
    after = (_believed(state) if state.bid else state).without_throws()
    return replace(
        after, bids=bids, turn=state.next_after(state.turn), phase=Phase.ANSWER, reveal_stands=False
    )


def _believed(state: State) -> State:
    bid = state.bids[-1]
    return replace(state, phase=Phase.RAISE, secrets=state.secrets.after_belief((bid.roll, *bid.thrown)))


def _hand_cup_to(state: State, player: int) -> State:
    """Whoever was passed over has answered the claim, so nobody can doubt it any more."""
    _require_no_faces_due(state)
    name = seats.require_playing(state.players[player]).name
    if player == state.turn:
        raise Illegal(N_("%(name)s has the cup already."), name=name)
    if state.players[player].computer or state.players[state.turn].computer:
        state = state.without_throws()
    state = replace(state, turn=player, throws=min(state.throws, 1), thrown=state.thrown[-1:])
    return _believed(state) if state.bid else replace(state, opener=player)


def _doubt(state: State, corrected: Faces | None) -> State:
    _require_unanswered_claim(state)
    bid = state.bids[-1]
    roll = bid.roll if state.may_show(bid.roll) else None
    if roll and roll.concealed:
        raise Illegal(N_("The backup left out the dice of that claim. Void the round, or enter who lost it."))
    # The first roll after a claim whose dice are not known is only those dice, brought to be seen.
    thrown_again = state.throws > (bid.roll is None)
    state = state.with_bid(replace(bid, roll=roll, thrown_again=thrown_again))
    if faces := corrected or (roll and roll.faces):
        return _reveal(state, faces)
    return replace(state.without_throws(), phase=Phase.FACES)


def _reveal(state: State, faces: Faces) -> State:
    bid, doubter = state.bids[-1], state.turn
    truthful = state.rules.is_true(bid.value, faces)
    secrets = state.secrets.after_belief(bid.earlier).after_reveal(bid.number, bid.roll)
    after = _judged(replace(state, secrets=secrets), truthful=truthful)
    reveal = Reveal(
        state.round,
        bid,
        doubter,
        faces,
        truthful,
        loser=doubter if truthful else bid.player,
        points=state.rules.cost(bid.value),
        reversed=after.direction != state.direction,
        opener=None if after.over else after.turn,
    )
    return replace(after, reveal=reveal, reveal_stands=True)


def _judged(state: State, *, truthful: bool) -> State:
    """Ends the round on a doubt."""
    rules, bid, doubter = state.rules, state.bids[-1], state.turn
    loser, is_true_21 = doubter if truthful else bid.player, truthful and bid.value == HIGHEST
    opener = loser if rules.opener == "loser" else doubter
    if is_true_21 and rules.after_21 == "roller":
        opener = bid.player
    direction = -state.direction if is_true_21 and rules.reverse_on_21 else state.direction
    return _end_round(replace(state, direction=direction), loser, rules.cost(bid.value), opener)


def _concede(state: State) -> State:
    if not state.rules.concede_21:
        raise Illegal(N_("By these house rules, nobody may give up."))
    _require_unanswered_claim(state)
    if not state.may_concede:
        raise Illegal(N_("Only whoever is told 21 may give up."))
    return _end_round(_believed(state), state.turn, 1, opener=state.turn)


def _lose(state: State, move: Lose) -> State:
    loser = state.player_at(move.seat)
    seats.require_playing(state.players[loser])
    if move.points not in (costs := sorted({1, state.rules.loss_on_21})):
        raise not_one_of("points", map(str, costs))
    return replace(
        _end_round(state, loser, move.points, opener=loser), reveal_stands=False, has_written_round=True
    )


def _end_round(state: State, loser: int, points: int, opener: int) -> State:
    after = state.after_loss(loser, points)
    if state.rules.scoring == "faults" and state.round == state.rules.rounds:
        after = after.finished()
    return after if after.over else replace(after.new_round(opener), round=state.round + 1)


def _require_no_faces_due(state: State) -> None:
    if state.phase is Phase.FACES:
        raise Illegal(N_("First show the table the dice under the cup, or enter the two faces."))


def _require_unanswered_claim(state: State) -> None:
    _require_no_faces_due(state)
    if state.phase is Phase.OPEN:
        raise Illegal(N_("Nobody has claimed anything yet."))
    if state.phase is Phase.RAISE:
        raise Illegal(N_("That claim has been believed. Throw and claim, or undo."))
