"""What each legal move in a position is worth."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Any

import numpy as np

from server.coach.solver import ROW, Solution
from server.games.fields import Faces
from server.games.yacht.boxes import BOXES, DICE, points
from server.games.yacht.moves import Hold, Score
from server.games.yacht.state import THROWS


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


class Coach:
    def __init__(self, long_straight: int) -> None:
        self._long_straight = long_straight
        self._solution = Solution(long_straight)

    def expected(self, open_boxes: Collection[str] = BOXES) -> float:
        """The average of the points still to come, before a turn's first throw."""
        return float(self._solution.to_come[_mask(open_boxes)])

    def options(self, open_boxes: Collection[str], dice: Faces, throws: int) -> list[Option]:
        """Every move after so many throws, best first. Among equals, scoring comes before throwing."""
        found = [
            Option(Score(box), points(box, dice, self._long_straight) + self.expected({*open_boxes} - {box}))
            for box in open_boxes
        ]
        if throws < THROWS:
            worth = self._solution.holds(np.array([_mask(open_boxes)]), THROWS - throws)
            hands = {hand: None for size in range(DICE) for hand in combinations(sorted(dice), size)}
            found += [Option(Hold(hand), float(worth[len(hand)][ROW[hand], 0])) for hand in hands]
        return sorted(found, key=lambda option: -round(option.expected, 9))


@lru_cache(maxsize=8)
def coach_for(long_straight: int) -> Coach:
    return Coach(long_straight)


def _mask(boxes: Collection[str]) -> int:
    return sum(1 << bit for bit, box in enumerate(BOXES) if box in boxes)
