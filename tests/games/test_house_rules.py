"""The house rules that Mäxchen and Kniffel are made of, and a family's own numbers."""

from random import Random

import pytest

from server.games import GAMES
from server.games.kocka_bas import MAEXCHEN
from server.games.refusals import Illegal, Malformed
from tests.coach.solved import solution
from tests.games.playing import FOUR, Play, replay


@pytest.mark.parametrize(
    ("rules", "thrown", "claimed", "opener", "direction"),
    [
        ({}, 31, 51, "Béla", 1),
        ({"opener": "loser"}, 31, 51, "Anna", 1),
        ({"opener": "loser"}, 51, 51, "Béla", 1),
        ({"opener": "loser", "lives": 1}, 31, 51, "Béla", 1),
        ({"opener": "loser"}, 21, 21, "Béla", -1),
        ({"reverse_on_21": False}, 21, 21, "Béla", 1),
        ({"reverse_on_21": False, "after_21": "roller", "opener": "loser"}, 21, 21, "Anna", 1),
    ],
)
def test_who_opens_after_a_doubt_and_in_which_direction(rules, thrown, claimed, opener, direction):
    game = Play("kocka-bas", *FOUR, **rules)
    game.doubted(thrown, claimed)
    assert (game.name("turn"), game["direction"], game["reveal"]["reversed"]) == (
        opener,
        direction,
        direction < 0,
    )


def test_whoever_gives_21_up_loses_one_point_with_the_dice_unseen_and_opens():
    game = Play("kocka-bas", *FOUR, **MAEXCHEN.rules)
    game.bid(31, 21)
    assert "concede" in game["actions"]
    game.act("concede")
    assert (game.each("lives"), game.name("turn"), game["round"]) == ([3, 2, 3, 3], "Béla", 2)
    assert (game["reveal"], game["claim"], game["correcting"]) == (None, None, None)


@pytest.mark.parametrize(
    ("allowed", "claimed", "believed", "why"),
    [(False, 21, False, "house rules"), (True, 66, False, "told 21"), (True, 21, True, "believed")],
)
def test_nothing_else_can_be_given_up(allowed, claimed, believed, why):
    game = Play("kocka-bas", *FOUR, concede_21=allowed)
    game.bid(31, claimed)
    if believed:
        game.act("believe")
    assert "concede" not in game["actions"]
    with pytest.raises(Illegal, match=why):
        game.act("concede")


def test_no_undo_shows_dice_that_were_given_up_and_are_secret_for_ever():
    game = Play("kocka-bas", *FOUR, concede_21=True, recap=False)
    game.bid(31, 21)
    for action in ("concede", "undo", "doubt"):
        game.act(action)
    assert (game["phase"], game["reveal"]) == ("faces", None)


@pytest.mark.parametrize("level", ["casual", "perfect"])
@pytest.mark.parametrize(
    ("rules", "answers"),
    [
        ({}, {"doubt", "concede"}),
        ({"lives": 1, "scoring": "faults"}, {"doubt", "concede"}),
        ({"loss_on_21": 1}, {"doubt", "believe"}),
        ({"lives": 1}, {"doubt", "believe"}),
    ],
)
def test_a_computer_gives_up_only_where_that_is_cheaper_and_never_its_last_life(level, rules, answers):
    game, chance = Play("kocka-bas", *FOUR, **MAEXCHEN.rules | rules), Random(0)
    game.bid(31, 65)
    game.bid(31, 21)
    solved = solution("kocka-bas", **MAEXCHEN.rules | rules)
    made = {game.game.computer(game.view, None, level, solved, chance).type for _ in range(200)}
    assert (made <= answers, "concede" in made) == (True, "concede" in answers)


@pytest.mark.parametrize(("first", "extra"), [((4,) * 5, 50), ((1, 2, 3, 4, 6), 0)])
def test_a_further_kniffel_goes_into_any_box_for_the_most_that_it_can_hold(first, extra):
    game = Play("yahtzee", "Anna", extra_yahtzee="kniffel", long_straight=45)
    game.score("yahtzee", *first)
    game.throw(*[2] * 5)
    assert list(game["options"].values()) == [5, 10, 15, 20, 25, 30, 30, 30, 25, 30, 45, 30]
    game.act("score", box="sixes")
    assert (game.each("upper"), game.each("total")) == ([30], [30 + 2 * extra])
    game.act("edit", seat=0, box="sixes", to="long_straight")
    assert game.each("total") == [45 + 2 * extra]


@pytest.mark.parametrize("rule", ["joker", "kniffel"])
@pytest.mark.parametrize("numbers", [{}, {"full_house": 0, "long_straight": 55, "yahtzee": 75, "bonus": 0}])
def test_two_taps_can_write_whatever_five_alike_would_and_no_other_joker(rule, numbers):
    game = Play("yahtzee", "Anna", extra_yahtzee=rule, **numbers)
    game.score("fours", 4, 4, 1, 2, 3)
    game.score("yahtzee", *[6] * 5)
    before, offered, by_dice = game.history, game.each("jokers")[0], set()
    for face in range(1, 7):
        game.history = before
        game.throw(*[face] * 5)
        thrown = game.history
        for box, points in game["options"].items():
            game.history = thrown
            game.act("score", box=box)
            total, game.history = game.each("total"), before
            game.act("score", box=box, points=points, joker=True)
            assert game.each("total") == total
            by_dice.add((box, points))
    assert by_dice == {(box, points) for box, values in offered.items() for points in values}


@pytest.mark.parametrize(
    ("kind", "box", "dice"),
    [
        *[(kind, "short_straight", "12345") for kind in ("yacht", "yahtzee", "yatzy")],
        *[(kind, "long_straight", "23456") for kind in ("yacht", "yahtzee", "yatzy")],
        ("yacht", "poker", "33333"),
        ("yahtzee", "yahtzee", "33333"),
        ("yahtzee", "full_house", "22333"),
        ("yatzy", "yatzy", "33333"),
    ],
)
@pytest.mark.parametrize("points", [0, 77])
def test_each_fixed_value_is_a_house_rule(kind, box, dice, points):
    game = Play(kind, "Anna", **{box: points})
    game.throw(*map(int, dice))
    (shown,) = (each for each in game["sheet"]["boxes"] if each["key"] == box)
    assert (game["options"][box], shown["fixed"], set(shown["values"])) == (points, points, {0, points})
    with pytest.raises(Malformed, match="cannot hold"):
        game.act("score", box=box, points=Play(kind, "Anna")["rules"][box])


@pytest.mark.parametrize("kind", ["yacht", "yahtzee", "yatzy"])
@pytest.mark.parametrize(("bonus", "needs", "total"), [(20, 24, 44), (20, 25, 24), (0, 24, 24)])
def test_the_bonus_is_a_house_rule_on_every_sheet(kind, bonus, needs, total):
    game = Play(kind, "Anna", bonus=bonus, bonus_needs=needs)
    game.act("score", box="sixes", points=24)
    assert game.each("total") == [total]


@pytest.mark.parametrize("kind", ["yacht", "yahtzee", "yatzy"])
def test_no_two_sets_of_numbers_share_a_solution(kind):
    game = GAMES[kind]
    changes = [{}, *({rule.key: 7} for rule in game.house_rules if isinstance(rule.default, int))]
    assert len({game.advisor.problem(replay(kind, ["Anna"], rules).state.rules) for rules in changes}) == len(
        changes
    )
