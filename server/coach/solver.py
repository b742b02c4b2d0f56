"""Dynamic programming over every set of open boxes, from the last turn back to the first.

A set of open boxes is a bit mask in the order of `BOXES`. Arrays have a row for each hand of dice
and a column for each mask, so all masks with equally many boxes are solved at once.
"""

from itertools import combinations_with_replacement
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from server.games.yacht.boxes import BOXES, DICE, points
from server.games.yacht.state import THROWS

Values: TypeAlias = NDArray[np.float64]

_FACES = range(1, 7)
_HANDS = [list(combinations_with_replacement(_FACES, size)) for size in range(DICE + 1)]
ROW = {hand: row for hands in _HANDS for row, hand in enumerate(hands)}
"""Each ascending hand's row among the hands of its size."""

_WITH_ONE_MORE = [
    np.array([[ROW[tuple(sorted((*hand, face)))] for hand in _HANDS[size]] for face in _FACES])
    for size in range(DICE)
]
_WITH_ONE_LESS = {
    size: np.array([[ROW[hand[:die] + hand[die + 1 :]] for hand in _HANDS[size]] for die in range(size)])
    for size in range(1, DICE + 1)
}
_MASKS_AT_ONCE = 64  # Keeps the arrays small enough for the processor's cache.


class Solution:
    def __init__(self, long_straight: int) -> None:
        self._points = np.array(
            [[points(box, dice, long_straight) for dice in _HANDS[DICE]] for box in BOXES]
        )
        self.to_come: Values = np.zeros(1 << len(BOXES))
        """By mask, the average of the points still to come at the start of a turn."""
        masks = np.arange(len(self.to_come))
        for count in range(1, len(BOXES) + 1):
            alike = masks[np.bitwise_count(masks) == count]
            for start in range(0, len(alike), _MASKS_AT_ONCE):
                some = alike[start : start + _MASKS_AT_ONCE]
                nothing_held = self.holds(some, THROWS)[0]
                self.to_come[some] = nothing_held[0]

    def holds(self, masks: NDArray[np.int_], throws_left: int) -> list[Values]:
        """By the number of dice held, the worth of holding each hand and throwing the rest."""
        held = _before_a_throw(self._scoring(masks))
        for _ in range(throws_left - 1):
            held = _before_a_throw(_with_the_best_hold(held))
        return held

    def _scoring(self, masks: NDArray[np.int_]) -> Values:
        """The worth of five dice that must go into a box now."""
        best = np.full((len(_HANDS[DICE]), len(masks)), -np.inf)
        for box, scores in enumerate(self._points):
            afterwards = np.where(masks >> box & 1, self.to_come[masks & ~(1 << box)], -np.inf)
            best = np.maximum(best, scores[:, None] + afterwards)
        return best


def _before_a_throw(five_dice: Values) -> list[Values]:
    """A hand is worth the average of the six hands that one more die makes of it."""
    held = [five_dice]
    for size in reversed(range(DICE)):
        held.insert(0, held[0][_WITH_ONE_MORE[size]].mean(axis=0))
    return held


def _with_the_best_hold(held: list[Values]) -> Values:
    """The best part of a hand is all of it, or the best part of it less one die."""
    best = held[0]
    for size in range(1, DICE + 1):
        best = np.maximum(held[size], best[_WITH_ONE_LESS[size]].max(axis=0))
    return best
