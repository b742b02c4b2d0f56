"""Dice that the camera cannot call thrown count only if a player says so, and that word can be taken back."""

import pytest

FIRST, KNOCKED, NEXT = [1, 3, 5, 5, 6], [1, 3, 4, 5, 6], [2, 2, 2, 4, 4]


@pytest.fixture
def yacht(table):
    table.start("yacht", "Anna", "Béla")
    table.throw(*FIRST)
    table.knock_over(*KNOCKED)
    return table


def turn(table):
    return table.game["throws"], table.game["dice"], table.game["lying"]


def test_they_count_only_when_a_player_says_so(yacht):
    assert "could not tell" in yacht.notice
    assert turn(yacht) == (1, FIRST, KNOCKED)
    yacht.press("doubt", "ok")
    assert turn(yacht) == (2, KNOCKED, None)


def test_ok_still_begins_a_score_and_the_next_player_is_offered_nothing(yacht):
    yacht.press("ok", "5")
    assert (yacht.game["last_score"]["points"], turn(yacht)) == (10, (0, [], None))


def test_ok_still_banks(table):
    table.start("farkle", "Anna", "Béla")
    table.throw(1, 1, 1, 1, 2, 3)
    points = table.game["turn_points"]
    table.knock_over(1, 1, 1, 1, 2, 4)
    assert table.game["lying"]
    table.press("ok")
    assert (table.game["players"][0]["total"], table.name("turn")) == (points, "Béla")


def test_ok_still_stands(table):
    table.start("schocken", "Anna", "Béla")
    table.throw(2, 4, 5)
    table.knock_over(3, 4, 5)
    assert table.game["lying"]
    table.press("ok")
    assert (table.name("turn"), table.game["lying"]) == ("Béla", None)


def test_undoing_the_score_asks_again_and_redoing_it_does_not(yacht):
    yacht.act("score", box="fives")
    yacht.act("undo")
    assert turn(yacht) == (1, FIRST, KNOCKED)
    yacht.act("redo")
    assert turn(yacht) == (0, [], None)


def test_a_wrong_yes_that_is_noticed_a_throw_later_does_not_lose_that_throw(yacht):
    yacht.act("take_up")
    yacht.throw(*NEXT)
    yacht.act("undo")
    yacht.act("undo")
    assert turn(yacht) == (1, FIRST, NEXT)
    yacht.act("take_up")
    assert turn(yacht) == (2, NEXT, None)


def test_the_next_player_keeps_an_early_throw_after_a_question_that_nobody_answered(yacht):
    yacht.throw(*NEXT)
    yacht.act("undo")
    yacht.act("score", box="fives")
    assert turn(yacht) == (0, [], NEXT)
