"""Throwing and holding, coming and going."""

from collections import Counter
from dataclasses import replace

from server.games.dice import Dice, among, any_of, positions_of
from server.games.game import game_over
from server.games.moves import Finish, Hold, Join, Leave, Move, Rename, Roll, SitIn, Unread
from server.games.players import Actor
from server.games.refusals import N_, Illegal, Malformed
from server.games.yacht.entries import edit, require_dice, score
from server.games.yacht.moves import Edit, Score
from server.games.yacht.sheets import DICE, THROWS
from server.games.yacht.state import Attempt, State


def play(state: State, move: Move) -> State:
    match move:
        case Rename():
            return state.renamed(move)
        case Edit():
            return edit(state, move)
        case Score():
            return score(state, move)
        case _ if state.over:
            raise game_over()
        case Roll():
            return _roll(state, move)
        case Unread():
            return state  # the dice are public, and picking them up does not lose them
        case Hold():
            return _hold(state, move)
        case Join() | SitIn() | Leave():
            return state.after_seat_move(move)
        case Finish():
            return replace(state, whole_rounds=_whole_rounds(state, move)).finished()
    raise NotImplementedError(move.type)


def actor(state: State) -> Actor | None:
    return None if state.over else state.as_actor(state.turn, state.dice or None)


def dice(state: State) -> Dice:
    return Dice(DICE, THROWS - state.throws, state.dice, any_of(state.dice), state.held)


def _whole_rounds(state: State, finish: Finish) -> int | None:
    if finish.v < 3:  # every entry counted, and in the first edition even an empty sheet had a result
        return 0 if state.scorer is None and finish.v == 2 else None
    return min(len(state.players[player].entries) for player in state.present)


def _roll(state: State, roll: Roll) -> State:
    if not 1 <= len(roll.faces) <= DICE:
        raise Malformed(N_("A throw has one to five dice."))
    throws = state.throws + roll.skipped
    _require_throw_left(throws)
    if len(roll.faces) < DICE:
        raise Illegal(N_("No dice are held, so throw all five."))
    # A hold that the throw belies is gone. After a correction, what is left of it stays.
    held = tuple((Counter(state.held) & Counter(roll.faces if roll.kept is None else roll.kept)).elements())
    if not roll.corrected and len(held) < len(state.held):
        held = ()
    return replace(
        state.showing(roll, roll.faces),
        throws=throws + 1,
        dice=roll.faces,
        held_positions=positions_of(roll.faces, held),
        attempts=(*state.attempts, Attempt(throws + 1, state.held, roll)),
    )


def _hold(state: State, hold: Hold) -> State:
    if not all(0 <= position < DICE for position in hold.positions):
        raise Malformed(N_("“positions” must be a list of numbers from 0 to 4."))
    require_dice(state)
    _require_throw_left(state.throws)
    if not among(hold.faces, state.dice):
        raise Illegal(N_("Only dice that were thrown can be held."))
    positions_fit = tuple(state.dice[position] for position in hold.positions) == hold.faces
    positions = hold.positions if positions_fit else positions_of(state.dice, hold.faces)
    return replace(state, held_positions=positions)


def _require_throw_left(throws: int) -> None:
    if throws >= THROWS:
        raise Illegal(N_("That was the third throw. Choose a box."))
