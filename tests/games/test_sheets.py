"""Yahtzee's and Yatzy's boxes and bonuses, and the joker, in play."""

import pytest

from server.games import GAMES
from server.games.refusals import Illegal, Malformed
from server.games.yacht.moves import Score
from tests.games.playing import Play

NUMBERS = ("ones", "twos", "threes", "fours", "fives", "sixes")


@pytest.mark.parametrize(
    ("dice", "box", "yahtzee", "yatzy"),
    [
        ("22255", "three_of_a_kind", 16, 6),
        ("22355", "three_of_a_kind", 0, 0),
        ("33336", "four_of_a_kind", 18, 12),
        ("22255", "full_house", 25, 16),
        ("55555", "full_house", 0, 0),
        ("13456", "short_straight", 30, 0),
        ("12345", "short_straight", 30, 15),
        ("23456", "short_straight", 30, 0),
        ("12345", "long_straight", 40, 0),
        ("23456", "long_straight", 40, 20),
        ("22255", "one_pair", None, 10),
        ("22255", "two_pairs", None, 14),
        ("33336", "two_pairs", None, 0),
    ],
)
def test_where_the_two_sheets_differ(dice, box, yahtzee, yatzy):
    for kind, points in (("yahtzee", yahtzee), ("yatzy", yatzy)):
        game = Play(kind, "Anna")
        game.throw(*map(int, dice))
        assert game["options"].get(box) == points


@pytest.mark.parametrize(("kind", "bonus"), [("yahtzee", 35), ("yatzy", 50), ("yacht", None)])
@pytest.mark.parametrize("ones", [2, 3])
def test_the_bonus_comes_with_63_in_the_number_boxes(kind, bonus, ones):
    game = Play(kind, "Anna")
    game.score("ones", *[1] * ones, *[2] * (5 - ones))
    for face, box in enumerate(NUMBERS[1:], start=2):
        game.score(box, face, face, face, 1, 1)
    (anna,) = game["players"]
    earned = bonus and bonus * (ones == 3)
    assert (anna["upper"], anna["bonus"], anna["total"]) == (60 + ones, earned, 60 + ones + (earned or 0))


@pytest.mark.parametrize(("first", "extra"), [((4,) * 5, 100), ((1, 2, 3, 4, 6), 0)])
def test_a_joker_goes_to_its_number_box_and_then_scores_a_straight_in_full(first, extra):
    game = Play("yahtzee", "Anna")
    game.score("yahtzee", *first)
    game.throw(*[3] * 5)
    assert game["options"] == {"threes": 15}
    with pytest.raises(Illegal, match="joker"):
        game.act("score", box="long_straight")
    game.act("score", box="threes")
    assert game.score("long_straight", *[3] * 5) == 40
    assert (game.each("extra"), game.each("total")) == ([2 * extra], [55 + extra * 5 // 2])


def test_without_the_joker_five_alike_are_ordinary_dice():
    game = Play("yahtzee", "Anna", extra_yahtzee="none")
    game.score("yahtzee", *[3] * 5)
    assert (game.score("long_straight", *[3] * 5), game.each("total")) == (0, [50])


@pytest.mark.parametrize(("kind", "rounds"), [("yacht", 12), ("yahtzee", 13), ("yatzy", 15)])
def test_two_presses_reach_each_box_and_there_are_as_many_rounds(kind, rounds):
    game = Play(kind, "Anna")
    for box in game["sheet"]["boxes"]:
        assert not game["winners"]
        game.throw(1, 2, 3, 4, 6)
        prefix = GAMES[kind].press(game.history.state, box["keys"][:1])
        assert GAMES[kind].press(game.history.state, (*prefix, box["keys"][1])) == Score(box["key"])
        game.act("score", box=box["key"])
    assert (game["round"], game["winners"]) == (rounds, [0])


def test_another_sheets_box_is_no_box():
    with pytest.raises(Malformed, match="one_pair"):
        Play("yatzy", "Anna").act("score", box="poker")
