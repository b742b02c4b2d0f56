"""The score sheets, as data: their boxes, what five dice score in each, and their bonuses."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import combinations_with_replacement
from typing import NamedTuple, TypeAlias

from server.games.refusals import N_

DICE = 5
THROWS = 3
NUMBER_BOXES = ("ones", "twos", "threes", "fours", "fives", "sixes")
LONG_STRAIGHT = 30
_ALL_THROWS = tuple(combinations_with_replacement(range(1, 7), DICE))
_FIVE_ALIKES = tuple((face,) * DICE for face in range(1, 7))

Filled: TypeAlias = Sequence[int | None]
"""A player's points in the order of the boxes; None where open."""

Scoring: TypeAlias = Callable[[Sequence[int]], int]


@dataclass(frozen=True)
class Box:
    key: str
    title: str
    help: str
    points: Scoring
    as_joker: int | None = None
    """What a joker scores here, if that is more than five alike would."""


class Values(NamedTuple):
    """The points that a box can hold, ascending."""

    possible: tuple[int, ...]
    five_alike: tuple[int, ...]
    """Those that no other dice give."""


@dataclass(frozen=True)
class Bonus:
    """So many `points`, once the number boxes add up to what it `needs`."""

    needs: int
    points: int


@dataclass(frozen=True)
class Joker:
    """Five alike, once their `box` is filled, earn `extra` if it holds points, and go where the rules say."""

    box: str
    extra: int


@dataclass(frozen=True)
class Sheet:
    """The six number boxes come first."""

    name: str
    """Tells it from every sheet that scores differently."""
    boxes: tuple[Box, ...] = field(compare=False, repr=False)
    bonus: Bonus | None = None
    joker: Joker | None = None

    @cached_property
    def keys(self) -> tuple[str, ...]:
        return tuple(box.key for box in self.boxes)

    @cached_property
    def values(self) -> dict[str, Values]:
        found = {}
        for box in self.boxes:
            usual = {box.points(dice) for dice in _ALL_THROWS if len(set(dice)) > 1}
            special = {box.points(dice) for dice in _FIVE_ALIKES} - usual
            found[box.key] = Values(tuple(sorted(usual | special)), tuple(sorted(special)))
        return found

    def title(self, box: str) -> str:
        return self.boxes[self.keys.index(box)].title

    def example(self, box: str) -> tuple[int, ...]:
        """Dice that score in this box, and in as few others as can be."""

        def also_fits(dice: Sequence[int]) -> tuple[int, int]:
            return sum(other.points(dice) > 0 for other in self.boxes[len(NUMBER_BOXES) :]), -sum(dice)

        return min(filter(self.boxes[self.keys.index(box)].points, _ALL_THROWS), key=also_fits)

    def points(self, filled: Filled, key: str, dice: Sequence[int]) -> int:
        box = self.boxes[self.keys.index(key)]
        return box.as_joker if box.as_joker and self.is_joker(filled, dice) else box.points(dice)

    def joker_values(self, filled: Filled) -> dict[str, list[int]]:
        """For each open box, the points that a joker may put there now."""
        found: dict[str, list[int]] = {}
        for dice in _FIVE_ALIKES:
            for box, points in self.options(filled, dice).items() if self.is_joker(filled, dice) else ():
                found[box] = sorted({*found.get(box, ()), points})
        return found

    def options(self, filled: Filled, dice: Sequence[int]) -> dict[str, int]:
        """The boxes that may be chosen, with what the dice would score there."""
        open_boxes = [box for box, points in zip(self.boxes, filled, strict=True) if points is None]
        if not self.is_joker(filled, dice):
            return {box.key: box.points(dice) for box in open_boxes}
        own = [box for box in open_boxes if box.key == NUMBER_BOXES[dice[0] - 1]]
        lower = [box for box in open_boxes if box.key not in NUMBER_BOXES]
        return {box.key: box.as_joker or box.points(dice) for box in own or lower or open_boxes}

    def extra(self, filled: Filled, dice: Sequence[int]) -> int:
        """What these dice earn beside their box."""
        return self.joker_extra(filled) if len(set(dice)) == 1 else 0

    def joker_extra(self, filled: Filled) -> int:
        return self.joker.extra if self.joker and filled[self.keys.index(self.joker.box)] else 0

    def with_score(self, filled: Filled, box: str, points: int) -> tuple[int | None, ...]:
        return tuple(points if key == box else old for key, old in zip(self.keys, filled, strict=True))

    def upper(self, filled: Filled) -> int:
        return sum(points or 0 for points in filled[: len(NUMBER_BOXES)])

    def bonus_points(self, filled: Filled) -> int:
        return self.bonus.points if self.bonus and self.upper(filled) >= self.bonus.needs else 0

    def is_joker(self, filled: Filled, dice: Sequence[int]) -> bool:
        return bool(
            self.joker and len(set(dice)) == 1 and filled[self.keys.index(self.joker.box)] is not None
        )


def _number(face: int) -> Scoring:
    return lambda dice: face * dice.count(face)


def _highest(dice: Sequence[int], alike: int) -> list[int]:
    """The faces that so many dice show, highest first."""
    return sorted((face for face, count in Counter(dice).items() if count >= alike), reverse=True)


def _sum_of_alike(alike: int, sets: int = 1) -> Scoring:
    return lambda dice: alike * sum(faces[:sets]) if len(faces := _highest(dice, alike)) >= sets else 0


def _if(fits: Callable[[Sequence[int]], bool], points: int | None = None) -> Scoring:
    """So many points, or else the sum of all five."""
    return lambda dice: (sum(dice) if points is None else points) if fits(dice) else 0


def _alike(count: int) -> Callable[[Sequence[int]], bool]:
    return lambda dice: bool(_highest(dice, count))


def _run(length: int, firsts: Sequence[int] = (1, 2, 3)) -> Callable[[Sequence[int]], bool]:
    return lambda dice: any(set(range(first, first + length)) <= set(dice) for first in firsts)


def _is_full_house(dice: Sequence[int]) -> bool:
    return sorted(Counter(dice).values()) == [2, 3]


_NUMBER_TITLES = (N_("Ones"), N_("Twos"), N_("Threes"), N_("Fours"), N_("Fives"), N_("Sixes"))
_NUMBERS = tuple(
    Box(key, title, N_("The sum of the dice that show this number."), _number(face))
    for face, (key, title) in enumerate(zip(NUMBER_BOXES, _NUMBER_TITLES, strict=True), start=1)
)
_THREE, _FOUR, _HOUSE = N_("Three of a kind"), N_("Four of a kind"), N_("Full house")
_SHORT, _LONG = N_("Short straight"), N_("Long straight")
_FIVE_ALIKE = N_("Five alike: 50 points.")
_THOSE_FOUR = Box("four_of_a_kind", _FOUR, N_("Four alike: the sum of those four."), _sum_of_alike(4))
_SUMMED_HOUSE = Box(
    "full_house", _HOUSE, N_("Three alike and a pair: the sum of all five."), _if(_is_full_house)
)
_CHANCE = Box("chance", N_("Chance"), N_("Any dice: the sum of all five."), sum)


@cache
def yacht_sheet(long_straight: int = LONG_STRAIGHT) -> Sheet:
    lower = (
        _THOSE_FOUR,
        _SUMMED_HOUSE,
        Box("short_straight", _SHORT, N_("Four in a row: 25 points."), _if(_run(4), 25)),
        Box(
            "long_straight", _LONG, N_("Five in a row: 30 points, or as agreed."), _if(_run(5), long_straight)
        ),
        Box("poker", N_("Poker"), _FIVE_ALIKE, _if(_alike(DICE), 50)),
        _CHANCE,
    )
    return Sheet(f"yacht-{long_straight}", _NUMBERS + lower)


@cache
def yahtzee_sheet(extra_yahtzee: str = "joker") -> Sheet:
    lower = (
        Box("three_of_a_kind", _THREE, N_("Three alike: the sum of all five."), _if(_alike(3))),
        Box("four_of_a_kind", _FOUR, N_("Four alike: the sum of all five."), _if(_alike(4))),
        Box("full_house", _HOUSE, N_("Three alike and a pair: 25 points."), _if(_is_full_house, 25), 25),
        Box("short_straight", _SHORT, N_("Four in a row: 30 points."), _if(_run(4), 30), 30),
        Box("long_straight", _LONG, N_("Five in a row: 40 points."), _if(_run(5), 40), 40),
        Box("yahtzee", N_("Yahtzee"), _FIVE_ALIKE, _if(_alike(DICE), 50)),
        _CHANCE,
    )
    joker = Joker("yahtzee", 100) if extra_yahtzee == "joker" else None
    return Sheet(f"yahtzee-{extra_yahtzee}", _NUMBERS + lower, Bonus(63, 35), joker)


@cache
def yatzy_sheet() -> Sheet:
    lower = (
        Box("one_pair", N_("One pair"), N_("The sum of the highest two alike."), _sum_of_alike(2)),
        Box("two_pairs", N_("Two pairs"), N_("Two different pairs: their sum."), _sum_of_alike(2, sets=2)),
        Box("three_of_a_kind", _THREE, N_("Three alike: the sum of those three."), _sum_of_alike(3)),
        _THOSE_FOUR,
        _SUMMED_HOUSE,
        Box("short_straight", _SHORT, N_("Exactly 1 2 3 4 5: 15 points."), _if(_run(5, [1]), 15)),
        Box("long_straight", _LONG, N_("Exactly 2 3 4 5 6: 20 points."), _if(_run(5, [2]), 20)),
        Box("yatzy", N_("Yatzy"), _FIVE_ALIKE, _if(_alike(DICE), 50)),
        _CHANCE,
    )
    return Sheet("yatzy", _NUMBERS + lower, Bonus(63, 50))
