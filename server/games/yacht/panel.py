"""What the panel's buttons mean in the games with a score sheet."""

from server.games.game import Keys
from server.games.moves import Hold, Move
from server.games.refusals import N_, Illegal
from server.games.yacht.entries import require_dice
from server.games.yacht.moves import Score
from server.games.yacht.sheets import DICE, Sheet
from server.games.yacht.state import State

# Each leads to six boxes. There is no sixth die to hold, so `6` is free for a long sheet's last ones.
_PREFIXES = ("ok", "doubt", "6")


def box_keys(sheet: Sheet) -> dict[str, Keys]:
    """The two presses that score each box."""
    return {box: (_PREFIXES[index // 6], str(index % 6 + 1)) for index, box in enumerate(sheet.keys)}


def press(state: State, keys: Keys) -> Move | Keys:
    """A number alone holds or releases that die. After a prefix it chooses a box."""
    boxes = {presses: box for box, presses in box_keys(state.sheet).items()}
    if len(keys) > 1 and keys[-1].isdigit():
        if keys[-2:] not in boxes:
            raise Illegal(N_("No box has those two buttons."))
        return Score(boxes[keys[-2:]])
    if (keys[-1], "1") in boxes:
        require_dice(state)
        return keys[-1:]
    require_dice(state)
    index = int(keys[-1]) - 1
    if index == DICE:
        raise Illegal(N_("Buttons 1 to 5 hold a die. To score, press OK or Doubt first."))
    positions = tuple(sorted(set(state.held_positions) ^ {index}))
    return Hold(tuple(state.dice[position] for position in positions), positions)
