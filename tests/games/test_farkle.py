"""The rules of Farkle."""

import pytest

from server.dice.entries import Keep, NameDie, Throw
from server.games import GAMES
from server.games.farkle.moves import Bank, Score
from server.games.farkle.scoring import points
from server.games.moves import Hold
from server.games.refusals import Illegal, Malformed
from tests.games.playing import Play

NOTHING = (2, 2, 3, 3, 4, 6)


def farkle(*scores, players=("Anna", "Béla", "Cili"), **rules):
    game = Play("farkle", *players, **rules)
    for each in scores:
        game.act("score", points=each)
    return game


def photo(*faces):
    return Throw(faces, 1, photo=True)


@pytest.mark.parametrize(
    ("dice", "classic", "boxed", "simple"),
    [
        ("15", 150, 150, 150),
        ("12", 0, 0, 0),
        ("111", 1000, 300, 1000),
        ("666", 600, 600, 600),
        ("1111", 2000, 1000, 1100),
        ("2222", 400, 1000, 0),
        ("33333", 1200, 2000, 0),
        ("444444", 3200, 3000, 800),
        ("123456", 1500, 1500, 0),
        ("223366", 1500, 1500, 0),
        ("223333", 0, 1500, 0),
        ("222255", 500, 1500, 0),
        ("222333", 500, 2500, 500),
    ],
)
def test_what_dice_score_if_all_must(dice, classic, boxed, simple):
    faces = tuple(map(int, dice))
    assert [points(each, faces) for each in ("classic", "boxed", "simple")] == [classic, boxed, simple]


def test_a_turn_adds_up_through_hot_dice_and_throws_never_combine():
    game, stakes = farkle(), []
    for thrown in (1, 1, 2, 3, 4, 6), (1, 2, 3, 5), (5, 5), (2, 2, 2, 3, 4, 6):
        game.throw(*thrown)
        stakes.append(game["turn_points"])
    game.act("bank")
    assert (stakes, game.each("total"), game.name("turn")) == ([200, 350, 450, 650], [650, 0, 0], "Béla")


def test_a_farkle_ends_the_turn_by_itself():
    game = farkle()
    game.throw(1, 1, 1, 2, 3, 4)
    game.throw(2, 3, 4)
    assert game["last_turn"] == {"seat": 0, "points": 0, "dice": (2, 3, 4), "lost": 1000}
    assert (game.name("turn"), game["turn_points"]) == ("Béla", 0)


@pytest.mark.parametrize(
    ("action", "body", "why"),
    [
        ("throw", {"faces": [1, 2, 3]}, "Dice to throw: 4, 5"),
        ("throw", {"faces": [1] * 6}, "Anna must bank first"),
        ("throw", {"faces": [1] * 7}, "one to six"),
        ("hold", {"faces": [2]}, "must score"),
        ("hold", {"faces": [1, 1]}, "of the last throw"),
        ("bank", {}, "at least 500"),
        ("score", {"points": 450}, "at least 500"),
        ("score", {"points": 525}, "multiple of 50"),
        ("score", {"points": -50}, "multiple of 50"),
        ("edit", {"seat": 0, "round": 1, "points": 500}, "has not played"),
    ],
)
def test_a_refusal_says_why(action, body, why):
    game = farkle()
    game.throw(1, 2, 3, 3, 4, 5)
    with pytest.raises((Illegal, Malformed), match=why):
        game.act(action, **body)


def test_a_typed_throw_must_fit_the_hold_but_the_bank_takes_all_that_scores():
    game = farkle(entry=0)
    game.throw(1, 2, 3, 3, 4, 5)
    game.act("hold", faces=[5])
    with pytest.raises(Illegal, match="not held: 5"):
        game.throw(1, 2, 3, 4)
    game.act("bank")
    assert game.each("total")[0] == 150


def test_the_entry_holds_until_a_first_score_and_the_minimum_always():
    game = farkle(0, players=["Anna"], minimum=350)
    assert game["least"] == 500
    game.act("score", points=500)
    assert game["least"] == 350


def test_everyone_else_has_one_more_turn_and_equals_share_the_win():
    game = farkle(500, 10_000)
    assert (game["closer"], game.name("turn"), game["to_pass"]) == (1, "Cili", 10_050)
    game.act("score", points=0)
    assert (game.name("turn"), game["to_pass"]) == ("Anna", 9550)
    game.act("score", points=9500)
    assert game["winners"] == [0, 1]


def test_a_game_finished_early_is_ranked_on_whole_rounds_unless_the_target_is_reached():
    for last, winners in (2000, [1]), (9500, [0]):
        game = farkle(500, 600, 0, last)
        game.act("finish")
        assert game["winners"] == winners


def test_a_changed_turn_leaves_later_ones_and_moves_the_end_of_the_game():
    game = farkle(10_000, 600, 700)
    game.act("edit", seat=2, round=1, points=10_500)
    assert game["winners"] == [2]
    game.act("edit", seat=2, round=1, points=700)
    game.act("edit", seat=0, round=1, points=1000)
    assert (game["finished"], game.name("turn"), game.each("total")) == (False, "Anna", [1000, 600, 700])
    game.throw(1, 1, 1, 2, 3, 4)
    game.act("edit", seat=1, round=1, points=650)
    assert game["turn_points"] == 1000


def test_a_latecomer_plays_until_level_and_whoever_leaves_cannot_win():
    game = farkle(500, 9000, 500, 500, players=["Anna", "Béla"])
    game.act("join", name="Cili")
    order = []
    for _ in range(3):
        order.append(game.name("turn"))
        game.act("score", points=0)
    game.act("leave", seat=1)
    game.act("finish")
    assert (order, game["winners"]) == (["Anna", "Cili", "Cili"], [0])


def test_a_correction_is_of_the_dice_just_thrown_and_can_give_a_turn_back():
    game = farkle()
    game.throw(1, 2, 3, 3, 4, 5)
    game.act("hold", faces=[5])
    game.throw(2, 2, 3, 4, 6)
    assert game["correcting"] == {"seat": 0, "faces": (2, 2, 3, 4, 6)}
    game.act("correct", faces=[2, 2, 2, 4, 6])
    assert (game.name("turn"), game["aside"], game["turn_points"]) == ("Anna", (5,), 250)


def test_a_correction_after_the_bank_changes_the_total_or_makes_a_farkle():
    game = farkle()
    game.throw(1, 1, 1, 2, 3, 4)
    game.act("bank")
    game.act("correct", faces=[1, 1, 1, 2, 3, 5])
    assert game.each("turns") == [[1050], [], []]
    game.act("correct", faces=list(NOTHING))
    assert (game.each("turns"), game.name("turn")) == ([[0], [], []], "Béla")


def test_a_photo_of_all_six_needs_no_question_where_one_way_fits_or_dice_were_held():
    game = farkle()
    game.play(photo(1, 2, 3, 3, 4, 5), photo(1, 2, 2, 2, 3, 4))
    assert (game["aside"], game["turn_points"]) == ((1,), 300)
    game.play(Hold((2, 2, 2)), photo(1, 1, 2, 2, 2, 4))
    assert (game["dice"], game["turn_points"]) == ((1, 4), 400)
    with pytest.raises(Illegal, match="lacks dice that were set aside"):
        game.play(photo(1, 2, 2, 2, 4, 4))


@pytest.mark.parametrize("answer", [Keep((5,)), Hold((5,))])
def test_a_photo_that_may_be_a_farkle_is_asked_about_and_a_correction_keeps_the_answer(answer):
    game = farkle(entry=0)
    game.play(photo(1, 2, 3, 3, 4, 5), photo(1, 2, 2, 3, 4, 5))
    assert (game["question"]["choices"], "bank" in game["actions"]) == (((1, 5), (1,), (5,)), False)
    game.play(answer)
    assert (game["dice"], game["turn_points"]) == ((1, 2, 2, 3, 4), 150)
    game.act("correct", faces=[1, 1, 2, 3, 4])
    assert (game["question"], game["turn_points"]) == (None, 250)


def test_an_unclear_die_is_named_before_a_farkle_is_called():
    game = farkle()
    game.throw(1, 2, 3, 3, 4, 6)
    game.play(Throw((2, 3, 4, 6), 1, landing=1, left=(), unclear=True))
    assert game.name("turn") == "Anna"
    game.play(NameDie(5))
    assert game["turn_points"] == 150


def test_throws_that_waited_behind_a_question_follow_its_answer():
    game = farkle()
    game.throw(1, 2, 3, 3, 4, 6)
    game.play(Throw((2, 2, 3, 4, 6), 1, landing=1, left=(), missing=True))
    game.play(Throw((1, 1, 1, 2, 3, 4), 2, landing=2, left=(2, 2, 3, 4, 6)), Keep((1,)))
    assert (game.each("turns"), game["turn_points"]) == ([[0], [], []], 1000)


def test_a_number_on_the_panel_goes_through_the_ways_to_keep_so_many():
    game, held = farkle(), []
    game.throw(1, 2, 3, 3, 4, 5)

    def press(*keys):
        return GAMES["farkle"].press(game.history.state, keys)

    for key in "1112":
        game.play(press(key))
        held.append(game["held"])
    assert held == [(1,), (5,), (), (1, 5)]
    assert (press("ok"), press("doubt"), press("doubt", "doubt")) == (Bank(), ("doubt",), Score(0))
