"""Throwing, holding and scoring."""

from collections import Counter
from dataclasses import replace

from server.games.dice import Dice, Shown, among, any_of
from server.games.fields import Faces, not_one_of, require_new_name
from server.games.game import game_over, require_seat
from server.games.moves import Finish, Hold, Move, Rename, Roll, Source, Unread
from server.games.players import Actor
from server.games.refusals import N_, Illegal, Malformed
from server.games.yacht.moves import Score
from server.games.yacht.sheets import DICE, THROWS
from server.games.yacht.state import Attempt, Entry, State


def play(state: State, move: Move) -> State:
    if isinstance(move, Rename):
        require_seat(move.seat, len(state.players))
        require_new_name(move.name, state.names[: move.seat] + state.names[move.seat + 1 :])
        return state.with_player(move.seat, name=move.name)
    if isinstance(move, Score) and move.box not in state.sheet.keys:
        raise not_one_of("box", state.sheet.keys)
    if state.over:
        raise game_over()
    match move:
        case Roll():
            return _roll(state, move)
        case Unread():
            return state  # the dice are public, and picking them up does not lose them
        case Hold():
            return _hold(state, move)
        case Score(box):
            return _score(state, box)
        case Finish():
            return state.finished(with_result=state.entry is not None or move.v == 1)
    raise NotImplementedError(move.type)


def actor(state: State) -> Actor | None:
    return None if state.over else state.as_actor(state.turn, state.turn, state.dice or None)


def dice(state: State) -> Dice:
    return Dice(DICE, THROWS - state.throws, state.dice, any_of(state.dice), state.held)


def require_dice(state: State) -> None:
    if not state.dice:
        raise Illegal(N_("Throw the dice first."))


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
    is_computers = roll.source is Source.COMPUTER
    return replace(
        state,
        throws=throws + 1,
        dice=roll.faces,
        held_positions=_positions(roll.faces, held),
        attempts=(*state.attempts, Attempt(throws + 1, state.held, roll)),
        shown=Shown(roll, state.shown.correctable if is_computers else (state.turn, roll.faces)),
    )


def _hold(state: State, hold: Hold) -> State:
    if not all(0 <= position < DICE for position in hold.positions):
        raise Malformed(N_("“positions” must be a list of numbers from 0 to 4."))
    require_dice(state)
    _require_throw_left(state.throws)
    if not among(hold.faces, state.dice):
        raise Illegal(N_("Only dice that were thrown can be held."))
    positions_fit = tuple(state.dice[position] for position in hold.positions) == hold.faces
    positions = hold.positions if positions_fit else _positions(state.dice, hold.faces)
    return replace(state, held_positions=positions)


def _positions(dice: Faces, faces: Faces) -> tuple[int, ...]:
    """The leftmost dice that show `faces`."""
    return tuple(
        position for position, face in enumerate(dice) if dice[:position].count(face) < faces.count(face)
    )


def _score(state: State, box: str) -> State:
    require_dice(state)
    player, sheet = state.players[state.turn], state.sheet
    if box not in player.open_boxes:
        raise Illegal(N_("%(name)s has already used that box."), name=player.name)
    options = sheet.options(player.boxes, state.dice)
    if box not in options:
        raise Illegal(N_("A joker goes into its own number box, or else into a lower box, if one is open."))
    extra = sheet.extra(player.boxes, state.dice)
    entry = Entry(state.turn, box, options[box], state.dice, state.round, state.attempts, extra)
    boxes = sheet.with_score(player.boxes, box, entry.points)
    scored = state.with_player(state.turn, boxes=boxes, extra=player.extra + extra)
    after = replace(scored.cleared(), entry=entry)
    if state.turn + 1 < len(state.players):
        return replace(after, turn=state.turn + 1)
    if state.round < len(sheet.keys):
        return replace(after, turn=0, round=state.round + 1)
    return after.finished()


def _require_throw_left(throws: int) -> None:
    if throws >= THROWS:
        raise Illegal(N_("That was the third throw. Choose a box."))
