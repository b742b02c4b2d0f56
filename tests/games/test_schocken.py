"""The rules of Schocken, and its computer players."""

import json
from random import Random

import pytest

from server.dice.entries import Throw
from server.games.advice import NO_SOLUTION, Shake
from server.games.refusals import Illegal, Malformed
from server.games.schocken.throws import Rules, keeps, value_of
from tests.games.playing import FOUR, Play

USUAL = Rules(halves=2, chips=13, put_out="any", dark="third", jule=False)


def schocken(players=3, **rules):
    return Play("schocken", *FOUR[:players], **rules)


def faces(number):
    return tuple(sorted(map(int, str(number))))


def turn(game, *throws):
    """Numbers are throws, and lists are holds. The player stands, unless the turn has ended by itself."""
    for each in throws:
        game.act("hold", faces=each) if isinstance(each, list) else game.throw(*faces(each))
    if game["throws"]:
        game.act("stand")


def one_throw_each(game, *throws):
    for each in throws:
        turn(game, each)


def test_the_order_of_throws_and_their_chips():
    best_first = [111, 611, 211, 666, 222, 654, 321, 665, 653, 421, 221]
    values = [value_of(USUAL, faces(each), at_once=True) for each in best_first]
    assert values == sorted(values, reverse=True)
    assert [value.chips for value in values] == [13, 6, 2, 3, 3, 2, 2, 1, 1, 1, 1]
    assert value_of(USUAL, faces(666), at_once=False).chips == 1


@pytest.mark.parametrize(
    ("thrown", "out", "expected"),
    [
        (662, (), {(), (2,), (6,), (2, 6), (6, 6), (1,), (1, 2)}),
        (666, (), {(), (6,), (6, 6), (1,), (1, 6), (1, 1)}),
        (661, (1,), {(1,), (1, 6), (1, 1)}),
        (662, (6,), {(6,), (2, 6), (6, 6)}),
    ],
)
def test_only_sixes_of_one_throw_are_turned_and_the_last_goes_back(thrown, out, expected):
    assert keeps(USUAL, faces(thrown), out) == expected


def test_the_worst_takes_what_the_best_is_worth_and_opens():
    game = schocken()
    one_throw_each(game, 411, 221, 653)
    assert (game.each("chips"), game["stock"], game.name("turn")) == ([0, 4, 0], 9, "Béla")


def test_the_opener_sets_the_number_of_throws_and_a_turn_ends_there():
    game = schocken()
    turn(game, 532, 643)
    game.throw(2, 2, 4)
    game.throw(6, 6, 2)
    assert (game["limit"], game.name("turn"), game["hands"][1]["faces"]) == (2, "Cili", (2, 6, 6))


def test_of_equal_throws_fewer_throws_and_then_the_earlier_are_better():
    game = schocken()
    turn(game, 221, 653)
    one_throw_each(game, 653, 653)
    assert (game["result"]["best"], game["result"]["worst"]) == (1, 0)


def test_a_straight_or_general_that_was_put_together_is_a_house_number():
    game = schocken()
    turn(game, 542, [4, 5], 6)
    turn(game, 442, [4, 4], 444)
    turn(game, 554, 321)
    assert [hand["value"]["kind"] for hand in game["result"]["hands"]] == [*["house_number"] * 2, "straight"]


def test_dice_that_are_out_stay_out():
    game = schocken(dark="never")
    game.throw(1, 4, 5)
    game.act("hold", faces=[1])
    game.throw(3, 6)
    for action, dice in ("hold", []), ("hold", [6]), ("throw", [2, 3, 4]):
        with pytest.raises(Illegal, match="stay out"):
            game.act(action, faces=dice)


def test_turned_sixes_are_ones_only_if_another_throw_follows():
    game = schocken()
    turn(game, 666, [1, 1], 4)
    turn(game, 662, [1])
    assert [hand["faces"] for hand in game["hands"]] == [(1, 1, 4), (2, 6, 6)]


def test_the_house_rules():
    game = schocken(put_out="ones", dark="never", chips=15, jule=True, halves=1)
    game.throw(1, 4, 5)
    with pytest.raises(Illegal, match="Only ones"):
        game.act("hold", faces=[1, 4])
    turn(game, [1], 35, 42)
    assert game["hands"][0]["value"]["kind"] == "jule"
    one_throw_each(game, 611, 653)
    assert (game.each("chips"), game["stock"]) == ([0, 0, 7], 8)
    one_throw_each(game, 111, 221, 653)
    assert (game["finished"], game["winners"], game.each("chips")) == (True, [1, 2], [15, 0, 0])


def test_a_third_throw_stays_dark_until_everyone_has_thrown():
    game = schocken()
    turn(game, 541, [1], 32, 51)
    turn(game, 653)
    assert (game["hands"][0]["faces"], game["hands"][0]["out"], game["worst"]) == (None, (1,), 1)
    turn(game, 664)
    assert (game["result"]["hands"][0]["faces"], game.each("chips")) == ((1, 1, 5), [0, 5, 0])


def test_dark_dice_typed_without_those_that_lay_out_are_asked_for_again():
    game = schocken(2)
    turn(game, 541, [1], 32, 665)
    turn(game, 653)
    assert (game["phase"], game.name("turn")) == ("lift", "Anna")


def test_with_no_box_each_cup_is_lifted_and_a_straight_is_asked_about():
    game = schocken()
    game.act("dark")
    turn(game, 541, [1], 32)
    game.act("undo")
    game.act("dark")
    turn(game, 665)
    assert game["typing"] == {"seat": 0, "counts": [3]}
    game.throw(2, 3, 4)
    assert game["typing"] == {"seat": 1, "counts": [2, 3]}
    game.throw(2, 3)
    assert (game["phase"], game.name("turn"), game["stock"]) == ("ask", "Anna", 13)
    game.act("at_once", seat=0, yes=True)
    assert game.each("chips") == [0, 2, 0]


@pytest.mark.parametrize(("before", "is_asked"), [(541, True), (221, False)])
def test_a_photo_of_a_straight_is_asked_about_only_if_a_die_could_have_been_kept(before, is_asked):
    game = schocken()
    game.throw(*faces(before))
    game.play(Throw((4, 5, 6), 1, photo=True))
    game.act("stand")
    assert ("at_once" in game["actions"]) == is_asked


def test_the_stock_runs_out_and_then_the_best_pays():
    game = schocken(4)
    game.act("lose", seat=0, chips=6)
    game.act("lose", seat=1, chips=5)
    game.act("lose", seat=3, chips=6)
    assert (game.each("chips"), game.each("status")[2]) == ([6, 5, 0, 2], "out")
    one_throw_each(game, 511, 221, 653)
    assert (game.each("chips"), game.each("status")[2:]) == ([8, 5, 0, 0], ["out", "out"])
    with pytest.raises(Illegal, match="winner"):
        game.act("lose", seat=0, chips=2)
    game.act("lose", seat=0, chips=6, winner=1)
    assert (game.each("halves"), game["stock"], game.name("turn")) == ([1, 0, 0, 0], 13, "Anna")
    assert set(game.each("status")) == {"playing"}


@pytest.mark.parametrize("body", [{"chips": 0}, {"chips": 14}, {"chips": 2, "winner": 0}, {}])
def test_a_result_that_cannot_be_is_refused(body):
    with pytest.raises(Malformed):
        schocken().act("lose", seat=0, **body)


@pytest.mark.parametrize(("losers", "winners"), [([1, 1], [0, 2]), ([1, 2, 2], [0, 1])])
def test_losing_both_halves_or_the_final_loses_the_game(losers, winners):
    game = schocken()
    for half, seat in enumerate(losers, start=1):
        assert (game["finished"], game.each("status")[0] == "out") == (False, half == 3)
        game.act("lose", seat=seat, chips=13)
    assert (game["finished"], game["winners"]) == (True, winners)


def test_finishing_early_goes_by_halves_and_then_chips():
    game = schocken()
    game.act("lose", seat=2, chips=13)
    game.act("lose", seat=0, chips=6)
    game.act("finish")
    assert game["winners"] == [0, 1]


def test_people_come_and_go_in_the_middle_of_a_round():
    game = schocken()
    game.act("lose", seat=1, chips=4)
    turn(game, 653)
    game.act("join", name="Dani")
    game.act("leave", seat=2)
    assert game.name("turn") == "Dani"
    one_throw_each(game, 221, 311)
    game.act("leave", seat=1)
    assert (game.each("chips"), game["stock"]) == ([0, 0, 0, 3], 10)


def test_walking_out_on_a_lost_half_is_no_escape():
    game = schocken()
    game.act("lose", seat=0, chips=13)
    game.act("leave", seat=0)
    game.act("lose", seat=1, chips=13)
    assert (game["losers"], game["winners"]) == ([0], [1, 2])


def test_any_throw_of_a_round_is_corrected_once_it_has_been_shown():
    game = schocken()
    turn(game, 532, 642, 221)
    game.act("correct", faces=[2, 4, 5])
    assert game["hands"][0]["faces"] is None
    one_throw_each(game, 653, 554)
    assert game.each("chips") == [1, 0, 0]
    game.act("correct", faces=[1, 1, 4], seat=0)
    assert (game.each("chips"), game.name("turn")) == ([0, 0, 4], "Cili")


def perfect_wins(seed, players=2, **rules):
    """Whether one perfect player, in any seat, is among the winners against casual ones."""
    game, chance = schocken(players, **rules), Random(seed)
    while not game.history.state.over:
        view = json.loads(json.dumps(game.game.view(game.history.state)))
        level = "perfect" if view["turn"] == seed % players else "casual"
        choice = game.game.computer(view, None, level, NO_SOLUTION, chance)
        if isinstance(choice, Shake):
            choice = Throw(tuple(chance.choices(range(1, 7), k=choice.count)))
        game.play(choice)
    return seed % players in game["winners"]


def test_the_perfect_computer_clearly_beats_the_casual_one():
    assert sum(map(perfect_wins, range(30))) >= 21


def test_the_perfect_computer_stands_on_a_house_number_when_that_is_enough_and_throws_on_when_it_is_not():
    def choice(to_beat, own):
        game = schocken(2)
        turn(game, 221, to_beat)
        game.throw(*faces(own))
        return game.game.computer(game.view, None, "perfect", NO_SOLUTION, Random(0))

    assert choice(664, 665).type == "stand"
    assert choice(411, 661).faces == (1, 1)
