"""Throwing, putting out, standing and showing.

Whether a move is refused, and why, never depends on dark faces.
"""

from dataclasses import replace

from server.games.dice import Dice, among, positions_of
from server.games.fields import Faces
from server.games.game import game_over
from server.games.moves import (
    Finish,
    Hold,
    Join,
    Leave,
    Move,
    Rename,
    Roll,
    SitIn,
    Source,
    Uncover,
    Unread,
    Void,
)
from server.games.players import Actor, Presence
from server.games.refusals import N_, Illegal, Malformed
from server.games.schocken import chips
from server.games.schocken.moves import AtOnce, Dark, Lose, Stand
from server.games.schocken.state import MAX_PLAYERS, Hand, Phase, Player, State
from server.games.schocken.throws import DICE, THROWS, spare_sixes, with_turned


def play(state: State, move: Move) -> State:
    match move:
        case Rename():
            return state.renamed(move)
        case _ if state.over:
            raise game_over()
        case Roll():
            return _roll(state, move)
        case Uncover(roll):
            return _lift(state, roll) if roll else replace(state, cup_was_shaken=True)
        case Unread():
            return state
        case Hold():
            return _hold(state, move)
        case Stand():
            _require_dice(state)
            return _end_turn(state, state.hand)
        case Dark():
            return _dark(state, move)
        case AtOnce():
            return _at_once(state, move)
        case Lose():
            return _lose(state, move)
        case Void():
            if not state.hands and not state.hand.throws:
                raise Illegal(N_("This round has not begun, so there is nothing to void."))
            return state.opened_by(state.opener)
        case Join():
            newcomer = Player(move.name, computer=move.computer)
            return chips.with_safe_players(state.joined(move, newcomer, MAX_PLAYERS))
        case SitIn():
            return chips.with_safe_players(state.with_player(state.mover(move), presence=Presence.PLAYING))
        case Leave():
            return _leave(state, state.mover(move))
        case Finish():
            return chips.finished_early(state)
    raise NotImplementedError(move.type)


def actor(state: State) -> Actor | None:
    return None if state.over else state.as_actor(state.turn, state.hand.faces or None)


def dice(state: State) -> Dice:
    if state.phase is Phase.LIFT:
        out = _awaited(state).out
        return Dice(
            DICE,
            1,
            keeps=frozenset([out] if out else []),
            held=out,
            lacking=not state.cup_was_shaken,
            due=True,
            sealed={roll.id for hand in state.hands for roll in hand.rolls},
        )
    if state.phase is not Phase.THROW:
        return Dice(DICE, 0)
    hand, left = state.hand, state.limit - state.hand.throws
    turnings = range(1, spare_sixes(hand.faces, hand.out) + 1)
    return Dice(
        DICE,
        left,
        hand.faces,
        state.keeps if any(state.keeps) else frozenset(),
        state.held,
        hidden=state.ends_dark and left == 1,
        hides_last=state.ends_dark,
        out=hand.out,
        turned=tuple(tuple(sorted(with_turned(hand.faces, count))) for count in turnings),
    )


def _roll(state: State, roll: Roll) -> State:
    if not 1 <= len(roll.faces) <= DICE:
        raise Malformed(N_("Schocken is played with three dice."))
    if len(roll.faces) < DICE:
        raise Illegal(N_("No dice are put out, so throw all three."))
    if state.phase is Phase.LIFT:
        return _lift(state, roll)
    _require_throwing(state)
    before, throws = state.hand, state.hand.throws + roll.skipped + 1
    if throws > state.limit:
        raise Illegal(N_("First say which dice were kept."))
    is_dark = state.ends_dark and throws == THROWS
    out = _put_out_for(state, roll, is_dark=is_dark)
    hand = Hand(
        state.turn,
        throws,
        roll.faces,
        out,
        all_thrown=False if out else roll.all_thrown,
        could_keep=None if roll.skipped else state.keeps,
        is_dark=is_dark,
        is_hidden=is_dark,
        rolls=(*before.rolls, roll),
    )
    after = replace(state if is_dark else state.showing(state.turn, roll), result_stands=False)
    if throws == state.limit:
        return _end_turn(after, hand)
    return replace(after, hand=hand, held=out, held_positions=positions_of(hand.faces, out))


def _put_out_for(state: State, roll: Roll, *, is_dark: bool) -> Faces:
    """The keepers of a throw. What was seen counts, even if a player took a keeper back."""
    earlier, kept = state.hand.out, max(roll.kept or (), roll.stayed, key=len)
    if roll.all_thrown and roll.source is Source.CAMERA:
        return ()
    out = kept if among(earlier, kept) else earlier
    if is_dark or among(out, roll.faces):
        return out
    if roll.shot is None and not roll.corrected:
        raise _stay_out()
    return ()


def _hold(state: State, hold: Hold) -> State:
    _require_dice(state)
    if not among(state.hand.out, hold.faces):
        raise _stay_out()
    if hold.faces not in state.keeps:
        if len(hold.faces) >= DICE:
            raise Illegal(N_("To keep all three, stand."))
        if state.rules.put_out == "ones" and set(hold.faces) != {1}:
            raise Illegal(N_("Only ones may be put out."))
        raise Illegal(N_("Only dice that were thrown can be held."))
    after = replace(state, held=hold.faces)
    positions = positions_of(after.dice, hold.faces)
    said = tuple(sorted(after.dice[position] for position in hold.positions if 0 <= position < DICE))
    fits = said == hold.faces and len(said) == len(hold.positions)
    stays = set(positions_of(after.dice, state.hand.out)) <= set(hold.positions)
    return replace(after, held_positions=hold.positions if fits and stays else positions)


def _dark(state: State, move: Dark) -> State:
    """The throws before it need not have been entered."""
    _require_throwing(state)
    was_read_late = any(roll.number > move.number for hand in _latest_hands(state) for roll in hand.rolls)
    if not state.ends_dark or was_read_late:
        raise Illegal(N_("Only a third throw can be dark."))
    before = state.hand
    hand = Hand(
        state.turn,
        THROWS,
        out=state.held,
        all_thrown=False if state.held else None,
        could_keep=state.keeps if before.throws == THROWS - 1 else None,
        is_dark=True,
        is_hidden=True,
        rolls=before.rolls,
    )
    return _end_turn(replace(state, result_stands=False), hand)


def _latest_hands(state: State) -> tuple[Hand, ...]:
    return state.hands or (state.result.hands if state.result else ())


def _end_turn(state: State, hand: Hand) -> State:
    limit = state.limit if state.hands else hand.throws
    return _go_on(replace(state, hands=(*state.hands, hand), limit=limit))


def _go_on(state: State) -> State:
    """To the next player; after the last, to the cups and questions that are open; then to the chips."""
    waiting = [player for player in state.playing_from(state.opener) if not state.hand_of(player)]
    if waiting and state.phase is Phase.THROW:
        return state.turn_of(waiting[0])
    for hand in state.hands:
        state = _uncovered(state, hand) if hand.is_hidden else state
    if unseen := next((hand for hand in state.hands if not hand.faces), None):
        return state.turn_of(unseen.player, Phase.LIFT)
    if unsure := next((hand for hand in state.hands if hand.is_unsure(state.rules)), None):
        return state.turn_of(unsure.player, Phase.ASK)
    best, *_, worst = state.ranked()
    return chips.settle(state, worst.player, best.player, best.value(state.rules).chips, state.hands)


def _uncovered(state: State, hand: Hand) -> State:
    """Shows a dark hand. One that a backup left out, or that was typed without its keepers, is asked for."""
    hand = replace(hand, is_hidden=False)
    if not hand.faces:
        return state.with_hand(hand)
    roll, unseen = hand.rolls[-1], replace(hand, faces=(), rolls=hand.rolls[:-1])
    if roll.concealed:
        return state.with_hand(unseen)
    state = replace(state, uncovered=state.uncovered | {roll.number}).showing(hand.player, roll)
    if not among(hand.out, hand.faces) and roll.shot is None and not roll.corrected:
        return state.with_hand(unseen)
    return state.with_hand(_as_it_lies(hand))


def _lift(state: State, roll: Roll) -> State:
    hand = _awaited(state)
    lifted = _as_it_lies(replace(hand, faces=roll.faces, rolls=(*hand.rolls, roll)))
    return _go_on(state.with_hand(lifted).showing(hand.player, roll))


def _as_it_lies(hand: Hand) -> Hand:
    """The dice outrank what was said to be out."""
    return hand if among(hand.out, hand.faces) else replace(hand, out=(), all_thrown=None)


def _awaited(state: State) -> Hand:
    return next(hand for hand in state.hands if hand.player == state.turn)


def _at_once(state: State, move: AtOnce) -> State:
    hand = state.hand_of(state.player_at(move.seat))
    if not (hand and hand.is_unsure(state.rules)):
        raise Illegal(N_("The table knows which dice were kept."))
    after = state.with_hand(replace(hand, all_thrown=move.yes))
    return _go_on(after) if state.phase is Phase.ASK else after


def _lose(state: State, move: Lose) -> State:
    worst = state.player_at(move.seat)
    best = None if move.winner is None else state.player_at(move.winner)
    if not 1 <= move.chips <= state.rules.chips:
        raise Malformed(N_("“chips” must be from 1 to %(most)s."), most=state.rules.chips)
    if best == worst:
        raise Malformed(N_("The “winner” of a round cannot be its loser."))
    for player in (state.players[each] for each in (worst, best) if each is not None):
        if not player.plays:
            raise Illegal(N_("%(name)s is not playing now."), name=player.name)
    if best is None and not state.stock and move.chips < state.rules.chips:
        raise Illegal(N_("The stock is empty, so name the “winner” who pays."))
    return chips.settle(replace(state, correctable=None, has_written_round=True), worst, best, move.chips)


def _leave(state: State, leaver: int) -> State:
    after = chips.without_player(state, leaver)
    if after.over or (state.phase is Phase.THROW and leaver != state.turn and after.hands):
        return after
    if len(after.hands) < (1 if state.phase is Phase.THROW else 2):
        is_opening = state.turn == state.opener != leaver and state.phase is Phase.THROW
        return after if is_opening else after.opened_by(state.opener)
    return _go_on(after)


def _stay_out() -> Illegal:
    return Illegal(N_("Dice that were put out stay out."))


def _require_throwing(state: State) -> None:
    name = state.names[state.turn]
    if state.phase is Phase.LIFT:
        raise Illegal(N_("First show the table the dice under the cup of %(name)s."), name=name)
    if state.phase is Phase.ASK:
        raise Illegal(N_("First say whether %(name)s threw all three at once."), name=name)


def _require_dice(state: State) -> None:
    _require_throwing(state)
    if not state.hand.faces:
        raise Illegal(N_("Throw the dice first."))
