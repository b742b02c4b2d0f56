"""Throwing, setting aside and banking; putting a turn right; coming and going."""

from dataclasses import replace

from server.games.dice import Dice, Shown, among, together, without
from server.games.farkle.moves import Bank, Edit, Score
from server.games.farkle.scoring import DICE, Way, dice_left, ways
from server.games.farkle.state import Attempt, Player, State, Turn
from server.games.fields import Faces
from server.games.game import game_over
from server.games.moves import Finish, Hold, Join, Leave, Move, Rename, Roll, SitIn, Source, Unread
from server.games.players import Actor
from server.games.refusals import N_, Illegal, Malformed, Refusal


def play(state: State, move: Move) -> State:
    match move:
        case Rename():
            return state.renamed(move)
        case Edit():
            return _edit(state, move)
        case _ if state.over:
            raise game_over()
        case Roll():
            return _roll(state, move)
        case Unread():
            return state  # the dice are public, and picking them up does not lose them
        case Hold(faces):
            return _hold(state, faces)
        case Bank():
            require_dice(state)
            return _end_turn(state, state.turn_points, by_dice=True)
        case Score(points):
            return _end_turn(replace(state, shown=Shown()), points, by_dice=False)
        case Join() | SitIn() | Leave():
            return state.after_seat_move(move)
        case Finish():
            rounds = min(len(state.players[player].turns) for player in state.present)
            return replace(state, stopped=True, whole_rounds=None if state.closing else rounds).finished()
    raise NotImplementedError(move.type)


def actor(state: State) -> Actor | None:
    return None if state.over else state.as_actor(state.turn, state.dice or None)


def dice(state: State) -> Dice:
    keeps = tuple(_left_out(state, way) for way in state.ways)
    held = together(state.aside, state.held) if state.held else ()
    return Dice(DICE, None, together(state.aside, state.dice), frozenset(keeps), held, ranked=keeps)


def require_dice(state: State) -> None:
    if not state.attempts:
        raise Illegal(N_("Throw the dice first."))


def _left_out(state: State, way: Way) -> Faces:
    """The dice that stay out of the next throw: none, once all six have scored."""
    return () if way.faces == state.dice else together(state.aside, way.faces)


def _roll(state: State, roll: Roll) -> State:
    if not 1 <= len(roll.faces) <= DICE:
        raise Malformed(N_("A throw has one to six dice."))
    if not state.attempts:
        if len(roll.faces) < DICE:
            raise Illegal(N_("A turn opens with all six dice."))
        attempt = Attempt(roll, roll.faces)
    elif way := next((way for way in state.ways if _left_out(state, way) == roll.kept), None):
        thrown = without(roll.faces, roll.kept or ())
        attempt = Attempt(roll, thrown, way.faces, state.aside_points + way.points)
    else:
        raise _unfit(state, roll)
    after = replace(state, attempts=(*state.attempts, attempt), held=()).showing(roll, attempt.dice)
    return after if ways(state.rules.scoring, attempt.dice) else _end_turn(after, 0, by_dice=True)


def _unfit(state: State, roll: Roll) -> Refusal:
    """Why no way of setting dice aside leads to this throw."""
    if len(roll.faces) == DICE and roll.source is Source.PHOTO:
        return Illegal(N_("The photo lacks dice that were set aside. Show all six, or bank first."))
    if len(roll.faces) == DICE:
        message = N_("%(name)s must bank first, or set aside dice that score and throw the rest.")
        return Illegal(message, name=state.names[state.turn])
    counts = sorted({dice_left(len(state.dice), len(way.faces)) for way in state.ways})
    message = N_("Only dice that score can be set aside. Dice to throw: %(counts)s.")
    return Illegal(message, counts=", ".join(map(str, counts)))


def _hold(state: State, faces: Faces) -> State:
    require_dice(state)
    if not among(faces, state.dice):
        raise Illegal(N_("Only dice of the last throw can be set aside."))
    if faces and all(way.faces != faces for way in state.ways):
        raise Illegal(N_("Every die that is set aside must score."))
    return replace(state, held=faces)


def _end_turn(state: State, points: int, *, by_dice: bool) -> State:
    player = state.players[state.turn]
    _require_enough(player, points, state.least)
    order = sum(len(each.turns) for each in state.players)
    turn = Turn(order, points, state.attempts, by_dice, state.least, is_last=state.closing is not None)
    return state.with_player(state.turn, turns=(*player.turns, turn)).passed_on()


def _require_enough(player: Player, points: int, least: int) -> None:
    if 0 < points < least:
        raise Illegal(N_("%(name)s needs at least %(least)s to bank."), name=player.name, least=least)


def _edit(state: State, move: Edit) -> State:
    """Later turns stay. The totals follow, and so do the last round and the end of the game."""
    index = state.player_at(move.seat)
    player = state.players[index]
    if not 1 <= move.round <= len(player.turns):
        raise Illegal(N_("%(name)s has not played that round."), name=player.name)
    earlier, (old, *later) = player.turns[: move.round - 1], player.turns[move.round - 1 :]
    if move.points == old.points:
        raise Illegal(N_("That is what the turn holds already."))
    _require_enough(player, move.points, state.rules.least(sum(turn.points for turn in earlier)))
    new = replace(old, points=move.points, attempts=(), by_dice=False, edited=True)
    after = state.with_player(index, turns=(*earlier, new, *later))
    if old.attempts and not later and state.shown.correctable == (index, old.attempts[-1].dice):
        after = after.without_correction()
    if state.stopped:
        return after.finished()
    return after if not state.over and state.turn in after.still_to_play() else after.passed_on()
