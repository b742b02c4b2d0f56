"""Throwing, holding and scoring."""

from collections import Counter
from dataclasses import replace

from server.games.fields import Faces, require_new_name
from server.games.game import game_over, require_seat
from server.games.moves import Finish, Move, Rename, Throw, Unread
from server.games.refusals import N_, Illegal, Malformed
from server.games.yacht.boxes import BOXES, DICE, points
from server.games.yacht.moves import Hold, Score
from server.games.yacht.state import THROWS, Entry, State


def play(state: State, move: Move) -> State:
    if isinstance(move, Rename):
        require_seat(move.seat, len(state.players))
        require_new_name(move.name, state.names[: move.seat] + state.names[move.seat + 1 :])
        return state.with_player(move.seat, name=move.name)
    if state.winners:
        raise game_over()
    match move:
        case Throw():
            return _throw(state, move)
        case Unread():
            # The dice are public, and picking them up does not lose the reading.
            return state
        case Hold():
            return _hold(state, move)
        case Score(box):
            return _score(state, box)
        case Finish():
            return state.finished()
    raise NotImplementedError(move.type)


def amend(_state: State, move: Move, faces: Faces) -> Move | None:
    if len(faces) != DICE:
        raise Malformed(N_("Give all five dice as they should be."))
    return replace(move, faces=faces, corrected=True) if isinstance(move, Throw) else None


def dice_to_throw(state: State) -> frozenset[int]:
    return frozenset() if state.winners else frozenset({DICE, DICE - len(state.held)} - {0})


def require_dice(state: State) -> None:
    if not state.dice:
        raise Illegal(N_("Throw the dice first."))


def _throw(state: State, throw: Throw) -> State:
    if not 1 <= len(throw.faces) <= DICE:
        raise Malformed(N_("A throw in Yacht has one to five dice."))
    _require_throw_left(state)
    dice = throw.faces if throw.corrected else _with_held(state, throw.faces)
    still_held = tuple((Counter(state.held) & Counter(dice)).elements())
    return replace(
        state,
        dice=dice,
        throws=state.throws + 1,
        held_positions=_positions(dice, still_held),
        last_throw=throw,
    )


def _with_held(state: State, faces: Faces) -> Faces:
    """All five dice, after a throw of just the others or with the held ones in view."""
    held = state.held
    if len(held) == DICE:
        raise Illegal(N_("All five dice are held. Bring one back, or score."))
    if len(faces) == DICE - len(held):
        return tuple(sorted(faces + held))
    if not held:
        raise Illegal(N_("No dice are held, so throw all five."))
    if len(faces) != DICE:
        raise Illegal(N_("Throw all the dice that are not held: %(count)s."), count=DICE - len(held))
    if not Counter(held) <= Counter(faces):
        raise Illegal(N_("The held dice (%(held)s) are not among these five."), held=" ".join(map(str, held)))
    return faces


def _hold(state: State, hold: Hold) -> State:
    require_dice(state)
    _require_throw_left(state)
    if not Counter(hold.faces) <= Counter(state.dice):
        raise Illegal(N_("Only dice that were thrown can be held."))
    positions_fit = tuple(state.dice[position] for position in hold.positions) == hold.faces
    return replace(
        state, held_positions=hold.positions if positions_fit else _positions(state.dice, hold.faces)
    )


def _positions(dice: Faces, faces: Faces) -> tuple[int, ...]:
    """The leftmost dice that show `faces`."""
    return tuple(
        position for position, face in enumerate(dice) if dice[:position].count(face) < faces.count(face)
    )


def _score(state: State, box: str) -> State:
    require_dice(state)
    player = state.players[state.turn]
    if box not in player.open_boxes:
        raise Illegal(N_("%(name)s has already used that box."), name=player.name)
    entry = Entry(state.turn, box, points(box, state.dice, state.rules.long_straight), state.dice)
    boxes = tuple(entry.points if name == box else old for name, old in zip(BOXES, player.boxes, strict=True))
    after = replace(state.with_player(state.turn, boxes=boxes).cleared(), entry=entry)
    if state.turn + 1 < len(state.players):
        return replace(after, turn=state.turn + 1)
    if state.round < len(BOXES):
        return replace(after, turn=0, round=state.round + 1)
    return after.finished()


def _require_throw_left(state: State) -> None:
    if state.throws == THROWS:
        raise Illegal(N_("That was the third throw. Choose a box."))
