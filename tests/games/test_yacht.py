from itertools import product

import pytest

from server.games.refusals import Illegal
from tests.games.playing import Play
from tests.games.yacht_boxes import BOXES, points


@pytest.fixture
def game():
    return Play("yacht", "Аня", "Боря")


@pytest.mark.parametrize(
    ("box", "dice", "expected"),
    [
        ("threes", "33312", 9),
        ("ones", "11111", 5),
        ("four_of_a_kind", "66661", 24),
        ("four_of_a_kind", "22222", 8),
        ("full_house", "66655", 28),
        ("full_house", "44444", 0),
        ("short_straight", "34456", 25),
        ("long_straight", "23456", 30),
        ("poker", "11111", 50),
        ("chance", "13466", 20),
    ],
)
def test_what_dice_score(box, dice, expected):
    assert points(box, [int(face) for face in dice]) == expected


@pytest.mark.parametrize(
    ("box", "throws"),
    [
        ("four_of_a_kind", 156),
        ("full_house", 300),
        ("short_straight", 1200),
        ("long_straight", 240),
        ("poker", 6),
    ],
)
def test_how_many_of_all_7776_throws_fit_a_box(box, throws):
    assert sum(points(box, dice) > 0 for dice in product(range(1, 7), repeat=5)) == throws


@pytest.mark.parametrize("second", [(1, 6, 2), (6, 1, 6, 6, 2)])
def test_the_next_throw_is_the_other_dice_or_all_five(game, second):
    game.throw(6, 3, 6, 4, 5)
    game.act("hold", faces=[6, 6])
    game.throw(*second)
    assert (game["dice"], game["held"], game["throws"]) == ((1, 2, 6, 6, 6), (6, 6), 2)


@pytest.mark.parametrize("second", [(1, 2), (1, 2, 3, 4)])
def test_a_typed_throw_that_does_not_fit_the_held_dice_is_refused(game, second):
    game.throw(6, 3, 6, 4, 5)
    game.act("hold", faces=[6, 6])
    with pytest.raises(Illegal, match="held"):
        game.throw(*second)


def test_held_dice_can_go_back_into_the_cup(game):
    game.throw(6, 3, 6, 4, 5)
    game.act("hold", faces=[6, 6])
    game.throw(1, 1, 1)
    game.act("hold", faces=[1, 1, 1])
    game.throw(1, 2)
    assert game["dice"] == (1, 1, 1, 1, 2)


def test_only_thrown_dice_can_be_held_or_scored(game):
    with pytest.raises(Illegal, match="first"):
        game.act("score", box="chance")
    game.throw(1, 2, 3, 4, 6)
    with pytest.raises(Illegal, match="thrown"):
        game.act("hold", faces=[6, 6])


def test_there_is_no_fourth_throw(game):
    for _ in range(3):
        game.throw(1, 2, 3, 4, 6)
    with pytest.raises(Illegal, match="third"):
        game.throw(1, 2, 3, 4, 6)


def test_a_box_is_used_once_even_for_nothing():
    game = Play("yacht", "Аня")
    game.throw(1, 2, 3, 4, 6)
    game.act("score", box="poker")
    game.throw(6, 6, 6, 6, 6)
    assert "poker" not in game["options"]
    with pytest.raises(Illegal, match="already"):
        game.act("score", box="poker")


def test_equal_totals_share_the_win_after_twelve_rounds(game):
    for box in BOXES:
        assert not game["winners"]
        for _player in range(2):
            game.throw(1, 2, 3, 4, 5)
            game.act("score", box=box)
    assert (game["winners"], game.each("total"), game["round"]) == ([0, 1], [85, 85], 12)
