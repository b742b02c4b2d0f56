"""The twelve boxes and what five dice score in each."""

from collections import Counter
from collections.abc import Sequence

DICE = 5
NUMBER_BOXES = ("ones", "twos", "threes", "fours", "fives", "sixes")
PATTERN_BOXES = ("four_of_a_kind", "full_house", "short_straight", "long_straight", "poker", "chance")
BOXES = NUMBER_BOXES + PATTERN_BOXES

SHORT_STRAIGHT = 25
LONG_STRAIGHT = 30
POKER = 50


def points(box: str, dice: Sequence[int], long_straight: int = LONG_STRAIGHT) -> int:
    if box in NUMBER_BOXES:
        face = NUMBER_BOXES.index(box) + 1
        return face * dice.count(face)
    counts = Counter(dice)
    commonest, alike = counts.most_common(1)[0]
    return {
        "four_of_a_kind": 4 * commonest if alike >= 4 else 0,
        "full_house": sum(dice) if sorted(counts.values()) == [2, 3] else 0,
        "short_straight": SHORT_STRAIGHT if _has_run(dice, 4) else 0,
        "long_straight": long_straight if _has_run(dice, 5) else 0,
        "poker": POKER if alike == DICE else 0,
        "chance": sum(dice),
    }[box]


def _has_run(dice: Sequence[int], length: int) -> bool:
    return any(set(range(first, first + length)) <= set(dice) for first in dice)
