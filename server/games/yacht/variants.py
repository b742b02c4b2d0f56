"""The sheets of Yacht, Yahtzee and Yatzy, each made from its house rules."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Literal, TypeAlias

from server.games.refusals import N_
from server.games.yacht.sheets import DICE, NUMBER_BOXES, Bonus, Box, Joker, Scoring, Sheet

Pattern: TypeAlias = Callable[[Sequence[int]], bool]


@dataclass(frozen=True, slots=True)
class YachtRules:
    long_straight: int = 30
    short_straight: int = 25
    poker: int = 50
    bonus: int = 0
    bonus_needs: int = 63

    def sheet(self) -> Sheet:
        return _yacht_sheet(self)


@dataclass(frozen=True, slots=True)
class YahtzeeRules:
    extra_yahtzee: Literal["joker", "kniffel", "none"] = "joker"
    full_house: int = 25
    short_straight: int = 30
    long_straight: int = 40
    yahtzee: int = 50
    bonus: int = 35
    bonus_needs: int = 63

    def sheet(self) -> Sheet:
        return _yahtzee_sheet(self)


@dataclass(frozen=True, slots=True)
class YatzyRules:
    bonus: int = 50
    bonus_needs: int = 63
    short_straight: int = 15
    long_straight: int = 20
    yatzy: int = 50

    def sheet(self) -> Sheet:
        return _yatzy_sheet(self)


AnyRules = YachtRules | YahtzeeRules | YatzyRules


def _number(face: int) -> Scoring:
    return lambda dice: face * dice.count(face)


def _highest(dice: Sequence[int], alike: int) -> list[int]:
    """The faces that so many dice show, highest first."""
    return sorted((face for face, count in Counter(dice).items() if count >= alike), reverse=True)


def _sum_of_alike(alike: int, sets: int = 1) -> Scoring:
    return lambda dice: alike * sum(faces[:sets]) if len(faces := _highest(dice, alike)) >= sets else 0


def _sum_if(fits: Pattern) -> Scoring:
    return lambda dice: sum(dice) if fits(dice) else 0


def _alike(count: int) -> Pattern:
    return lambda dice: bool(_highest(dice, count))


def _run(length: int, firsts: Sequence[int] = (1, 2, 3)) -> Pattern:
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
_THOSE_FOUR = Box("four_of_a_kind", _FOUR, N_("Four alike: the sum of those four."), _sum_of_alike(4))
_SUMMED_HOUSE = Box(
    "full_house", _HOUSE, N_("Three alike and a pair: the sum of all five."), _sum_if(_is_full_house)
)
_CHANCE = Box("chance", N_("Chance"), N_("Any dice: the sum of all five."), sum)


_JOKERS = {"joker": Joker("yahtzee", 100), "kniffel": Joker("yahtzee", 50, is_free=True), "none": None}


def _fixed(key: str, title: str, needs: str, fits: Pattern, points: int) -> Box:
    return Box(key, title, needs, lambda dice: points if fits(dice) else 0, points)


def _five_alike(key: str, title: str, points: int) -> Box:
    return _fixed(key, title, N_("Five alike"), _alike(DICE), points)


def _straights(rules: AnyRules) -> tuple[Box, Box]:
    return (
        _fixed("short_straight", _SHORT, N_("Four in a row"), _run(4), rules.short_straight),
        _fixed("long_straight", _LONG, N_("Five in a row"), _run(5), rules.long_straight),
    )


def _sheet(name: str, rules: AnyRules, lower: tuple[Box, ...], joker: Joker | None = None) -> Sheet:
    """Its name goes on with each house rule that was changed, and that it does not tell already."""
    for key, value in asdict(rules).items():
        if value != getattr(type(rules)(), key) and f"{{{key}}}" not in name:
            name += f"-{key}-{value}"
    name = name.format(**asdict(rules))
    return Sheet(
        name, _NUMBERS + lower, Bonus(rules.bonus_needs, rules.bonus) if rules.bonus else None, joker
    )


@lru_cache
def _yacht_sheet(rules: YachtRules) -> Sheet:
    poker = _five_alike("poker", N_("Poker"), rules.poker)
    lower = (_THOSE_FOUR, _SUMMED_HOUSE, *_straights(rules), poker, _CHANCE)
    return _sheet("yacht-{long_straight}", rules, lower)


@lru_cache
def _yahtzee_sheet(rules: YahtzeeRules) -> Sheet:
    title = N_("Kniffel") if rules.extra_yahtzee == "kniffel" else N_("Yahtzee")
    lower = (
        Box("three_of_a_kind", _THREE, N_("Three alike: the sum of all five."), _sum_if(_alike(3))),
        Box("four_of_a_kind", _FOUR, N_("Four alike: the sum of all five."), _sum_if(_alike(4))),
        _fixed("full_house", _HOUSE, N_("Three alike and a pair"), _is_full_house, rules.full_house),
        *_straights(rules),
        _five_alike("yahtzee", title, rules.yahtzee),
        _CHANCE,
    )
    return _sheet("yahtzee-{extra_yahtzee}", rules, lower, _JOKERS[rules.extra_yahtzee])


@lru_cache
def _yatzy_sheet(rules: YatzyRules) -> Sheet:
    lower = (
        Box("one_pair", N_("One pair"), N_("The sum of the highest two alike."), _sum_of_alike(2)),
        Box("two_pairs", N_("Two pairs"), N_("Two different pairs: their sum."), _sum_of_alike(2, sets=2)),
        Box("three_of_a_kind", _THREE, N_("Three alike: the sum of those three."), _sum_of_alike(3)),
        _THOSE_FOUR,
        _SUMMED_HOUSE,
        _fixed("short_straight", _SHORT, N_("Exactly 1 2 3 4 5"), _run(5, [1]), rules.short_straight),
        _fixed("long_straight", _LONG, N_("Exactly 2 3 4 5 6"), _run(5, [2]), rules.long_straight),
        _five_alike("yatzy", N_("Yatzy"), rules.yatzy),
        _CHANCE,
    )
    return _sheet("yatzy", rules, lower)
