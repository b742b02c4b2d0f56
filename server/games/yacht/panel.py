"""What the panel's buttons mean in Yacht."""

from server.games.game import Keys
from server.games.moves import Move
from server.games.refusals import N_, Illegal
from server.games.yacht.boxes import DICE, NUMBER_BOXES, PATTERN_BOXES
from server.games.yacht.moves import Hold, Score
from server.games.yacht.rules import require_dice
from server.games.yacht.state import State

_BOXES_AFTER = {"ok": NUMBER_BOXES, "doubt": PATTERN_BOXES}


def press(state: State, keys: Keys) -> Move | Keys:
    """A number alone holds or releases that die. After `ok` or `doubt` it chooses a box."""
    require_dice(state)
    if keys[-1] in _BOXES_AFTER:
        return keys[-1:]
    index = int(keys[-1]) - 1
    if keys[0] in _BOXES_AFTER:
        return Score(_BOXES_AFTER[keys[0]][index])
    if index == DICE:
        raise Illegal(N_("Buttons 1 to 5 hold a die. To score, press OK or Doubt first."))
    positions = tuple(sorted(set(state.held_positions) ^ {index}))
    return Hold(tuple(state.dice[position] for position in positions), positions)
