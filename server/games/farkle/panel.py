"""What the panel's buttons mean in Farkle."""

from server.games.farkle.moves import Bank, Score
from server.games.farkle.rules import require_dice
from server.games.farkle.state import State
from server.games.game import Keys, game_over
from server.games.moves import Hold, Move
from server.games.refusals import N_, Illegal


def press(state: State, keys: Keys) -> Move | Keys:
    """`ok` banks, and `doubt` twice writes down a farkle.

    A number sets so many dice aside: first in the best way, then in each other way, and lastly none.
    """
    if state.over:
        raise game_over()
    if keys[-1] == "doubt":
        return Score(0) if len(keys) > 1 else keys
    if keys[-1] == "ok":
        return Bank()
    require_dice(state)
    holds = [way.faces for way in state.ways if len(way.faces) == int(keys[-1])]
    if not holds:
        raise Illegal(N_("Every die that is set aside must score."))
    return Hold([*holds, ()][holds.index(state.held) + 1 if state.held in holds else 0])
