"""What three dice are worth, and which of them may be put out."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import Literal, NamedTuple

from server.games.dice import any_of, together, without
from server.games.fields import Faces

DICE = 3
THROWS = 3


@dataclass(frozen=True, slots=True)
class Rules:
    halves: int
    chips: int
    put_out: Literal["any", "ones"]
    dark: Literal["third", "never"]
    jule: bool


class Kind(IntEnum):
    """Worst first."""

    HOUSE_NUMBER = 0
    STRAIGHT = 1
    GENERAL = 2
    SCHOCK = 3
    JULE = 4
    SCHOCK_OUT = 5


class Value(NamedTuple):
    """The greater is the better throw."""

    kind: Kind
    number: int
    """The third die of a Schock; otherwise the dice, read from the highest."""
    chips: int


@cache
def value_of(rules: Rules, faces: Faces, *, at_once: bool) -> Value:
    """`at_once` says that all three were thrown together."""
    low, middle, high = faces
    number = 100 * high + 10 * middle + low
    if high == 1:
        return Value(Kind.SCHOCK_OUT, number, rules.chips)
    if middle == 1:
        return Value(Kind.SCHOCK, high, high)
    if rules.jule and faces == (1, 2, 4):
        return Value(Kind.JULE, number, 7)
    if at_once and low == high:
        return Value(Kind.GENERAL, number, 3)
    if at_once and (low + 1, low + 2) == (middle, high):
        return Value(Kind.STRAIGHT, number, 2)
    return Value(Kind.HOUSE_NUMBER, number, 1)


def spare_sixes(faces: Faces, out: Faces) -> int:
    """How many sixes may be turned into ones: all of one throw but the last."""
    return max(without(faces, out).count(6) - 1, 0)


def with_turned(faces: Faces, count: int) -> Faces:
    """The dice in their places, with so many sixes turned. The last six is left for the cup."""
    return (*faces[: DICE - 1 - count], *[1] * count, faces[-1])


@cache
def keeps(rules: Rules, faces: Faces, out: Faces) -> frozenset[Faces]:
    """Every set of dice that may stay out of the next throw. Each includes those that are `out` already."""
    found: set[Faces] = set()
    for turned in range(spare_sixes(faces, out) + 1):
        others = without(faces, out + (6,) * (turned and turned + 1))
        allowed = others if rules.put_out == "any" else tuple(face for face in others if face == 1)
        found |= {together(out, (1,) * turned + more) for more in any_of(allowed) | {()}}
    return frozenset(kept for kept in found if len(kept) < DICE)
