"""What each legal move on a score sheet is worth: for hints, and for the computer's own play."""

from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import Any

import numpy as np

from server.games.advice import HINTS, Advisor, Shake, Solution
from server.games.fields import Faces, Json
from server.games.moves import Hold, Move
from server.games.yacht.entries import require_dice
from server.games.yacht.moves import Score
from server.games.yacht.sheets import DICE, THROWS, Filled, Sheet
from server.games.yacht.solver import ROW, holds, position, solve
from server.games.yacht.state import State

# A casual player misjudges each move by about so many points, and likes points in hand a little too well.
_CASUAL_ERROR = 1.5
_CASUAL_GREED = 0.2


@dataclass(frozen=True)
class Option:
    """`expected` is the average of the points still to come, this turn's included, with best play."""

    move: Hold | Score
    expected: float

    @property
    def action(self) -> dict[str, Any]:
        """The move as the API takes it."""
        if isinstance(self.move, Hold):
            return {"type": self.move.type, "faces": list(self.move.faces)}
        return {"type": self.move.type, "box": self.move.box}


@dataclass(frozen=True, eq=False)
class SolvedSheet:
    sheet: Sheet
    solution: Solution

    def expected(self, filled: Filled | None = None) -> float:
        """The average of the points still to come, before a turn's first throw."""
        return float(self.solution[position(self.sheet, filled or (None,) * len(self.sheet.boxes))])

    def options(self, filled: Filled, dice: Faces, throws: int) -> list[Option]:
        """Every move after so many throws, best first. Among equals, scoring comes before throwing."""
        sheet, found = self.sheet, []
        for box, points in sheet.options(filled, dice).items():
            after = sheet.with_score(filled, box, points)
            bonuses = sheet.extra(filled, dice) + sheet.bonus_points(after) - sheet.bonus_points(filled)
            found.append(Option(Score(box), points + bonuses + self.expected(after)))
        if throws < THROWS:
            lower, upper, need = position(sheet, filled)
            worth = holds(sheet, self.solution, lower, np.array([upper]), np.array([need]), THROWS - throws)
            hands = {hand: None for size in range(DICE) for hand in combinations(sorted(dice), size)}
            found += [Option(Hold(hand), float(worth[len(hand)][ROW[hand], 0])) for hand in hands]
        return sorted(found, key=lambda option: -round(option.expected, 9))


def hint(state: State, solution: Solution) -> Json:
    """The best moves now, each with the final total it leads to on average. Raises a `Refusal`."""
    require_dice(state)
    column = state.players[state.turn].column
    options = SolvedSheet(state.sheet, solution).options(column.boxes, state.dice, state.throws)
    return {
        "seat": state.seating.index(state.turn),
        "dice": state.dice,
        "throws": state.throws,
        "expected": column.total + options[0].expected,
        "options": [
            {"move": each.action, "expected": column.total + each.expected} for each in options[:HINTS]
        ],
    }


def choose(sheet: Sheet, view: Json, level: str, solution: Solution, chance: Random) -> Move | Shake:
    """The computer's next move: it marks what it keeps, for all to see, before it throws the rest."""
    if not view["dice"]:
        return Shake(DICE)
    filled = tuple(view["players"][view["turn"]]["boxes"].values())
    options = SolvedSheet(sheet, solution).options(filled, tuple(view["dice"]), view["throws"])

    def casual_worth(option: Option) -> float:
        in_hand = view["options"][option.move.box] if isinstance(option.move, Score) else 0
        return option.expected + _CASUAL_GREED * in_hand + chance.gauss(0, _CASUAL_ERROR)

    move = (options[0] if level == "perfect" else max(options, key=casual_worth)).move
    if isinstance(move, Hold) and move.faces == tuple(view["held"]):
        return Shake(DICE - len(move.faces))
    return move


def still_to_come(expected: float) -> tuple[Json, str]:
    return {"expected": expected}, f"With best play, {expected:.4f} points are still to come on average."


ADVISOR = Advisor(
    problem=lambda rules: str(rules.sheet().name),
    solve=lambda rules, progress: solve(rules.sheet(), progress),
    worth=lambda rules, solution: still_to_come(SolvedSheet(rules.sheet(), solution).expected()),
    hint=hint,
)
