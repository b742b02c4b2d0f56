"""What dice are worth in Farkle, by each of the three ways of scoring."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import Literal, NamedTuple, TypeAlias

from server.games.dice import any_of, without
from server.games.fields import Faces

DICE = 6
STEP = 50
"""Every score is a multiple of this."""

Scoring: TypeAlias = Literal["classic", "boxed", "simple"]

_SINGLES = {1: 100, 5: 50}
# By how many dice show each face.
_ALL_SIX: dict[Scoring, dict[tuple[int, ...], int]] = {
    "classic": {(1,) * 6: 1500, (2, 2, 2): 1500},
    "boxed": {(1,) * 6: 1500, (2, 2, 2): 1500, (2, 4): 1500, (3, 3): 2500},
    "simple": {},
}


class Way(NamedTuple):
    """Dice of one throw that may be set aside, and their points."""

    faces: Faces
    points: int


def _combination(scoring: Scoring, dice: Faces) -> int:
    """The points of these dice as one combination; 0 if they are none."""
    face, count = dice[0], len(dice)
    if len(set(dice)) > 1:
        return _ALL_SIX[scoring].get(tuple(sorted(Counter(dice).values())), 0)
    if count < 3:
        return _SINGLES.get(face, 0) if count == 1 else 0
    three = 100 * face if face > 1 else 300 if scoring == "boxed" else 1000
    if count == 3:
        return three
    return {"classic": three << (count - 3), "boxed": 1000 * (count - 3), "simple": 0}[scoring]


@cache
def points(scoring: Scoring, dice: Faces) -> int:
    """The most that these dice give if every one of them scores; 0 if one cannot."""
    best = _combination(scoring, dice) if dice else 0
    for some in any_of(dice) - {(), dice}:
        if (first := _combination(scoring, some)) and (rest := points(scoring, without(dice, some))):
            best = max(best, first + rest)
    return best


@cache
def ways(scoring: Scoring, thrown: Faces) -> tuple[Way, ...]:
    """All that may be set aside from a throw, the most points first. A farkle has none."""
    found = (Way(some, points(scoring, some)) for some in any_of(thrown))
    return tuple(sorted((way for way in found if way.points), key=lambda way: (-way.points, way.faces)))


def best_ways(scoring: Scoring, thrown: Faces) -> list[Way]:
    """The best way to keep each number of dice, the most points first."""
    by_count: dict[int, Way] = {}
    for way in ways(scoring, thrown):
        by_count.setdefault(len(way.faces), way)
    return list(by_count.values())


def dice_left(thrown: int, kept: int) -> int:
    """How many dice the next throw has. Once all have scored, all six are thrown again."""
    return thrown - kept or DICE


@cache
def throws_of(count: int) -> dict[Faces, int]:
    """Each ascending throw of so many dice, and in how many orders it can fall."""
    return {
        dice: factorial(count) // prod(map(factorial, Counter(dice).values()))
        for dice in combinations_with_replacement(range(1, 7), count)
    }


@cache
def farkle_chance(scoring: Scoring, count: int) -> float:
    def scores(dice: Faces) -> bool:
        return any(_combination(scoring, some) for some in any_of(dice) if some)

    throws = throws_of(count)
    return sum(orders for dice, orders in throws.items() if not scores(dice)) / sum(throws.values())
