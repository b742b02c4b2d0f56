"""Solves a turn of Farkle exactly, by dynamic programming. Points are counted in steps of 50.

Every throw that is no farkle adds points, so each row of a table depends only on rows that are done.
A table has a column for each number of dice that are about to be thrown.
"""

from collections import Counter
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from server.games.advice import Progress, Solution
from server.games.farkle.scoring import DICE, STEP, Scoring, best_ways, dice_left, throws_of
from server.games.farkle.state import Rules

ROWS = 1000
"""50,000 points. From about 20,000 on, even six dice are not worth throwing."""
USUAL, FIRST, REACHING = range(3)
"""The tables: the average of a usual turn, that of a player's first, and the chance of gaining so much."""


class _Outcomes(NamedTuple):
    """The throws that are no farkle: a row for each kind, and a column for each way to keep dice."""

    chances: NDArray[np.float64]
    steps: NDArray[np.int_]
    left: NDArray[np.int_]


def solve(rules: Rules, progress: Progress = lambda _share: None) -> Solution:
    usual, first = (_averages(rules.scoring, rules.least(total)) for total in (STEP, 0))
    progress(2 / 3)
    return np.stack([usual, first, _chances(rules.scoring)])


@cache
def _outcomes(scoring: Scoring, count: int) -> _Outcomes:
    kinds: Counter[tuple[tuple[int, int], ...]] = Counter()
    for dice, orders in throws_of(count).items():
        found = [(way.points // STEP, dice_left(count, len(way.faces))) for way in best_ways(scoring, dice)]
        if found:
            kinds[tuple((found * count)[:count])] += orders  # repeats fill the row, and change no maximum
    ways = np.array(list(kinds))
    return _Outcomes(np.array(list(kinds.values())) / 6**count, ways[..., 0], ways[..., 1])


def _averages(scoring: Scoring, least: int) -> Solution:
    """By the steps set aside: what the turn brings on average if the dice are thrown."""
    table = np.zeros((ROWS + 1, DICE + 1))  # past the last row, throwing is worth nothing beside banking
    for row in reversed(range(ROWS)):
        for count in range(1, DICE + 1):
            chances, steps, left = _outcomes(scoring, count)
            points = (row + steps) * STEP
            thrown_on = table[np.minimum(row + steps, ROWS), left]
            table[row, count] = chances @ np.maximum(points * (points >= least), thrown_on).max(axis=1)
    return table[:ROWS]


def _chances(scoring: Scoring) -> Solution:
    """By the steps that are still needed: the best chance of gaining them."""
    table = np.ones((ROWS, DICE + 1))
    for row in range(1, ROWS):
        for count in range(1, DICE + 1):
            chances, steps, left = _outcomes(scoring, count)
            table[row, count] = chances @ table[np.maximum(row - steps, 0), left].max(axis=1)
    return table
