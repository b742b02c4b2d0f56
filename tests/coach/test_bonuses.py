"""The solver against plain enumeration of the last turns, where bonuses and the joker decide."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, product

import pytest

from server.games.yacht.advice import SolvedSheet
from server.games.yacht.sheets import NUMBER_BOXES
from tests.coach.solved import house_rules, solution

IN_FULL = {"full_house": 25, "short_straight": 30, "long_straight": 40}
HANDS = [hand for size in range(6) for hand in combinations_with_replacement(range(1, 7), size)]


@cache
def outcomes(held):
    throws = Counter(tuple(sorted(held + new)) for new in product(range(1, 7), repeat=5 - len(held)))
    return [(dice, ways / throws.total()) for dice, ways in throws.items()]


@cache
def parts(dice):
    return {held for size in range(6) for held in combinations(dice, size)}


def enumerated(sheet, bonus, open_boxes, upper, yahtzee_box, needs=63, most=None):
    """The points still to come. It has the joker's rules anew, and takes only the boxes from the sheet.

    Under Kniffel's rule, `most` is what each box can hold.
    """
    boxes = {box.key: box for box in sheet.boxes}

    def choices(open_boxes, yahtzee_box, dice):
        if yahtzee_box is None or len(set(dice)) > 1:
            return {box: boxes[box].points(dice) for box in open_boxes}
        if most:
            return {box: 50 * (yahtzee_box > 0) + most[box] for box in open_boxes}
        extra, own = 100 * (yahtzee_box == 50), NUMBER_BOXES[dice[0] - 1]
        if own in open_boxes:
            return {own: extra + sum(dice)}
        lower = {box: extra + IN_FULL.get(box, sum(dice)) for box in open_boxes if box not in NUMBER_BOXES}
        return lower or dict.fromkeys(open_boxes, extra)

    def written(box, dice, yahtzee_box):
        is_joker = yahtzee_box is not None and len(set(dice)) == 1
        return most[box] if most and is_joker else boxes[box].points(dice)

    @cache
    def to_come(open_boxes, upper, yahtzee_box):
        if not open_boxes:
            return bonus * (upper >= needs)

        def scoring(dice):
            return max(
                points
                + to_come(
                    open_boxes - {box},
                    upper + written(box, dice, yahtzee_box) * (box in NUMBER_BOXES),
                    points if box == "yahtzee" else yahtzee_box,
                )
                for box, points in choices(open_boxes, yahtzee_box, dice).items()
            )

        worth = {dice: scoring(dice) for dice in HANDS if len(dice) == 5}
        for _throw in range(3):
            held = {hand: sum(worth[dice] * chance for dice, chance in outcomes(hand)) for hand in HANDS}
            worth = {dice: max(map(held.get, parts(dice))) for dice in worth}
        return held[()]

    return to_come(frozenset(open_boxes), upper, yahtzee_box) - bonus * (upper >= needs)


@pytest.mark.parametrize(
    ("kind", "open_boxes", "upper", "yahtzee_box"),
    [
        ("yahtzee", {"threes", "long_straight"}, 54, 50),
        ("yahtzee", {"ones", "sixes"}, 43, 50),
        ("yahtzee", {"twos", "full_house"}, 70, 0),
        ("yahtzee", {"short_straight", "four_of_a_kind"}, 20, 0),
        ("yahtzee", {"yahtzee", "fives", "full_house"}, 48, None),
        ("yahtzee", {"fours", "chance"}, 12, 50),
        ("yatzy", {"sixes", "two_pairs", "yatzy"}, 45, None),
        ("yatzy", {"ones", "twos"}, 62, None),
    ],
)
def test_the_last_turns_agree_with_enumeration(kind, open_boxes, upper, yahtzee_box):
    sheet = house_rules(kind).sheet()
    # Only the sum of the number boxes matters, so one of them holds it all.
    written = {next(box for box in NUMBER_BOXES if box not in open_boxes): upper, "yahtzee": yahtzee_box}
    filled = [None if box in open_boxes else written.get(box, 0) for box in sheet.keys]
    solved = SolvedSheet(sheet, solution(kind))
    bonus = {"yahtzee": 35, "yatzy": 50}[kind]
    assert solved.expected(filled) == pytest.approx(enumerated(sheet, bonus, open_boxes, upper, yahtzee_box))

    # The hints come by another way, through the rules that the table plays by.
    first_throw = sum(solved.options(filled, dice, 1)[0].expected * chance for dice, chance in outcomes(()))
    assert first_throw == pytest.approx(solved.expected(filled))


# A bonus that needs little keeps the solution small, and quick to make.
FAMILY = {"extra_yahtzee": "kniffel", "full_house": 35, "yahtzee": 60, "bonus": 20, "bonus_needs": 8}
MOST = {
    "ones": 5,
    "twos": 10,
    "sixes": 30,
    "full_house": 35,
    "long_straight": 40,
    "yahtzee": 60,
    "chance": 30,
}


@pytest.mark.parametrize(
    ("open_boxes", "upper", "yahtzee_box"),
    [
        ({"ones", "long_straight"}, 4, 60),
        ({"twos", "sixes"}, 0, 0),
        ({"ones", "chance"}, 30, 60),
        ({"yahtzee", "twos", "full_house"}, 2, None),
    ],
)
def test_kniffel_with_a_familys_own_numbers_agrees_with_enumeration(open_boxes, upper, yahtzee_box):
    sheet = house_rules("yahtzee", **FAMILY).sheet()
    written = {"threes": upper, "yahtzee": yahtzee_box}
    filled = [None if box in open_boxes else written.get(box, 0) for box in sheet.keys]
    solved = SolvedSheet(sheet, solution("yahtzee", **FAMILY))
    assert solved.expected(filled) == pytest.approx(
        enumerated(sheet, 20, open_boxes, upper, yahtzee_box, 8, MOST)
    )
    first_throw = sum(solved.options(filled, dice, 1)[0].expected * chance for dice, chance in outcomes(()))
    assert first_throw == pytest.approx(solved.expected(filled))
