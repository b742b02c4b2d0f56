"""What the panel's buttons mean in Schocken."""

from server.games.dice import among
from server.games.fields import Faces
from server.games.game import Keys
from server.games.moves import Correct, Hold, Move
from server.games.refusals import N_, Illegal
from server.games.schocken.moves import AtOnce, Dark, Stand
from server.games.schocken.state import Phase, State
from server.games.schocken.throws import DICE, spare_sixes


def press(state: State, keys: Keys) -> Move | Keys:
    """`1` to `3` put a die out, `6` turns sixes, `ok` stands, and `doubt` is a dark throw, unread."""
    key = keys[-1]
    if state.phase is Phase.ASK and not key.isdigit():
        return AtOnce(state.seating.index(state.turn), yes=key == "ok")
    if not key.isdigit():
        return Stand() if key == "ok" else Dark()
    if state.phase is Phase.LIFT:
        return keys if len(keys) < DICE else Correct(tuple(sorted(map(int, keys))))
    if not state.dice:
        return Hold(())  # the rules say why not
    if key == "6" and (turned := turning(state)):
        return Hold(turned)
    if int(key) > DICE:
        raise Illegal(N_("Buttons 1 to 3 put a die out, and 6 turns two sixes into a one."))
    positions = tuple(sorted(set(state.held_positions) ^ {int(key) - 1}))
    return Hold(tuple(sorted(state.dice[position] for position in positions)), positions)


def turning(state: State) -> Faces | None:
    """The hold with all the ones that the sixes can give, and as much of the present one as can stay."""
    hand = state.hand
    spare = spare_sixes(hand.faces, hand.out)
    if spare == state.turned:
        return None
    fitting = [kept for kept in state.keeps if kept.count(1) == hand.faces.count(1) + spare]
    return min(fitting, key=lambda kept: (not among(state.held, kept), len(kept)))
