"""Solves a score sheet exactly, by dynamic programming from the last turn back to the first.

A position between turns is three numbers: the open lower boxes and the open number boxes, as bit masks,
and the points that the bonus still needs. One more bit among the lower boxes says that a joker earns its
extra. Arrays have a row for each hand of dice and a column for each position, to solve many at once.
"""

from functools import cache
from itertools import combinations_with_replacement
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from server.games.advice import Progress, Solution
from server.games.yacht.sheets import DICE, NUMBER_BOXES, THROWS, Filled, Sheet

Values: TypeAlias = NDArray[np.float64]
Indexes: TypeAlias = NDArray[np.int_]

_UPPER = len(NUMBER_BOXES)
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
_SHOWING = np.array([[hand.count(face) for hand in _HANDS[DICE]] for face in _FACES])
_POSITIONS_AT_ONCE = 192  # Keeps the arrays small enough for the processor's cache.


def solve(sheet: Sheet, progress: Progress = lambda _share: None) -> Solution:
    """By position, the average of the points still to come with best play, bonuses included."""
    needs = sheet.bonus.needs if sheet.bonus else 0
    lowers = 1 << (len(sheet.boxes) - _UPPER + bool(sheet.joker))
    to_come = np.zeros((lowers, 1 << _UPPER, needs + 1))
    earning, five_alike = _joker_bits(sheet)
    # Filling a box leads to a smaller mask, or to one with the highest bit set.
    order = sorted(range(lowers), key=lambda lower: (not lower & earning, lower))
    order = [lower for lower in order if not (lower & earning and lower & five_alike)]
    for done, lower in enumerate(order):
        for count in range(not lower & ~earning, _UPPER + 1):
            for upper, need in _positions(count, needs):
                worth = holds(sheet, to_come, lower, upper, need, THROWS)[0][0]
                # A bonus that is out of reach adds as little as one that is already earned.
                to_come[lower, upper[need == 0]] = worth[need == 0, None]
                to_come[lower, upper, need] = worth
        progress((done + 1) / len(order))
    return to_come


def position(sheet: Sheet, filled: Filled) -> tuple[int, int, int]:
    """Where a player's column stands in the solution."""
    mask = sum(1 << bit for bit, points in enumerate(filled) if points is None)
    earns = sheet.joker is not None and bool(filled[sheet.keys.index(sheet.joker.box)])
    need = max(0, sheet.bonus.needs - sheet.upper(filled)) if sheet.bonus else 0
    return mask >> _UPPER | earns * _joker_bits(sheet)[0], mask % (1 << _UPPER), need


def holds(
    sheet: Sheet, to_come: Solution, lower: int, upper: Indexes, need: Indexes, throws_left: int
) -> list[Values]:
    """By the number of dice held, the worth of holding each hand and throwing the rest."""
    held = _before_a_throw(_scoring(sheet, to_come, lower, upper, need))
    for _ in range(throws_left - 1):
        held = _before_a_throw(_with_the_best_hold(held))
    return held


@cache
def _positions(open_boxes: int, needs: int) -> list[tuple[Indexes, Indexes]]:
    """In batches: each set of so many open number boxes, with no need and then with each that matters."""
    found = []
    for upper in (mask for mask in range(1 << _UPPER) if mask.bit_count() == open_boxes):
        to_be_had = DICE * sum(face for face in _FACES if upper >> (face - 1) & 1)
        least = max(1, needs - (DICE * sum(_FACES) - to_be_had))
        found += [(upper, need) for need in (0, *range(least, min(needs, to_be_had) + 1))]
    batches = np.array_split(np.array(found), -(-len(found) // _POSITIONS_AT_ONCE))
    return [(batch[:, 0], batch[:, 1]) for batch in batches]


def _joker_bits(sheet: Sheet) -> tuple[int, int]:
    """The bit that says that a joker earns its extra, and that of the box for five alike."""
    if sheet.joker is None:
        return 0, 0
    return 1 << (len(sheet.boxes) - _UPPER), 1 << (sheet.keys.index(sheet.joker.box) - _UPPER)


@cache
def _lower_points(sheet: Sheet) -> list[tuple[Indexes, Values]]:
    """For each lower box, the hands that score there, and their points as a column."""
    points = np.array([[box.points(dice) for dice in _HANDS[DICE]] for box in sheet.boxes[_UPPER:]], float)
    return [(np.flatnonzero(row), row[row > 0, None]) for row in points]


def _scoring(sheet: Sheet, to_come: Solution, lower: int, upper: Indexes, need: Indexes) -> Values:
    """The worth of five dice that must go into a box now."""
    earning, five_alike = _joker_bits(sheet)
    boxes = [box for box in range(len(sheet.boxes) - _UPPER) if lower >> box & 1]
    afterwards = {box: to_come[lower & ~(1 << box), upper, need] for box in boxes}
    for_nothing = np.max([np.full(len(upper), -np.inf), *afterwards.values()], axis=0)
    numbers = [_number_box(sheet, to_come[lower], face, upper, need) for face in _FACES]
    best: Values = np.maximum(numbers[0], for_nothing)[_SHOWING[0]]
    for by_count, showing in zip(numbers[1:], _SHOWING[1:], strict=True):
        np.maximum(best, by_count[showing], out=best)
    for box in boxes:
        rows, points = _lower_points(sheet)[box]
        after = (
            to_come[lower & ~five_alike | earning, upper, need] if 1 << box == five_alike else afterwards[box]
        )
        best[rows] = np.maximum(best[rows], points + after)
    if sheet.joker and not lower & five_alike:
        for face, by_count in zip(_FACES, numbers, strict=True):
            dice, own = (face,) * DICE, by_count[DICE]
            below = [sheet.joker_points(sheet.boxes[_UPPER + box], dice) + afterwards[box] for box in boxes]
            if sheet.joker.is_free:
                placed = np.max([*below, *(each[DICE] for each in numbers)], axis=0)
            else:
                placed = np.where(np.isfinite(own), own, np.max(below, axis=0) if below else best[ROW[dice]])
            best[ROW[dice]] = placed + sheet.joker.extra * bool(lower & earning)
    return best


def _number_box(sheet: Sheet, to_come: Values, face: int, upper: Indexes, need: Indexes) -> Values:
    """By how many dice show the face, the worth of scoring them; minus infinity where the box is filled."""
    bit, points = 1 << (face - 1), face * np.arange(DICE + 1)[:, None]
    still = np.maximum(need - points, 0)
    bonus = (sheet.bonus.points if sheet.bonus else 0) * ((need > 0) & (still == 0))
    return np.where(upper & bit, points + bonus + to_come[upper & ~bit, still], -np.inf)


def _before_a_throw(five_dice: Values) -> list[Values]:
    """A hand is worth the average of the six hands that one more die makes of it."""
    held = [five_dice]
    for size in reversed(range(DICE)):
        first, *others = _WITH_ONE_MORE[size]
        total = held[0][first]
        for rows in others:
            total += held[0][rows]
        held.insert(0, total * (1 / len(_FACES)))
    return held


def _with_the_best_hold(held: list[Values]) -> Values:
    """The best part of a hand is all of it, or the best part of it less one die."""
    best = held[0]
    for size in range(1, DICE + 1):
        smaller, best = best, held[size].copy()
        for rows in _WITH_ONE_LESS[size]:
            np.maximum(best, smaller[rows], out=best)
    return best
