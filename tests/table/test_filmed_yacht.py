"""Yacht from rendered frames: the only presses that a turn needs are the two that score it."""

from contextlib import closing

import pytest

from tests.table.filmed import FilmedNight

FIRST = [1, 3, 5, 5, 6]


@pytest.fixture
def table(tmp_path):
    with closing(FilmedNight(tmp_path)) as table:
        table.start("yacht", "Anna", "Béla")
        table.hands.throw(FIRST)
        yield table


def turn(table):
    return table.game["throws"], None if table.game["question"] else table.game["dice"]


@pytest.mark.parametrize("how", [{}, {"overhang": True}, {"carry": True}], ids=["lid", "rim", "carried"])
def test_keepers_on_the_lid_need_no_press(table, how):
    table.hands.put_aside([5, 5], **how)
    table.hands.throw([2, 4, 5])
    assert turn(table) == (2, [2, 4, 5, 5, 5])
    table.hands.put_aside([5], **how)
    table.hands.throw([1, 5])
    assert turn(table) == (3, [1, 5, 5, 5, 5])
    assert "throw_again" not in table.controls.cues


@pytest.mark.parametrize("mishap", [{"rolls_off": True}, {"mishap": "stacked"}], ids=["rolls off", "stacked"])
def test_a_held_die_left_in_view_is_never_counted_twice(table, mishap):
    table.press("5")
    table.hands.throw([2, 2, 4, 3], keep=[6], **mishap)
    assert turn(table) == (2, None) or table.controls.cues[-1] == "throw_again"
    assert table.game["dice"] == FIRST


def test_a_die_that_rolls_off_is_not_taken_for_a_keeper(table):
    table.hands.put_aside([5, 5])
    table.hands.throw([2, 4, 4], rolls_off=True)
    assert (turn(table), table.game["question"]["missing"]) == ((2, None), True)


def test_five_dice_in_view_outrank_a_hold(table):
    table.press("3", "4")
    table.hands.throw([1, 2, 2, 4, 6])
    assert (turn(table), table.game["held"]) == ((2, [1, 2, 2, 4, 6]), [])


def test_a_keeper_that_is_taken_back_is_not_counted(table):
    table.hands.put_aside([5, 5, 6])
    table.hands.take_back([6])
    table.hands.throw([2, 2, 4])
    assert turn(table) in [(2, None), (2, [2, 2, 4, 5, 5])]


def test_keepers_that_are_swapped_for_better_ones_are_asked_about(table):
    table.hands.put_aside([5, 5])
    table.hands.throw([2, 6, 6])
    table.hands.put_aside([6, 6])
    table.hands.take_back([5, 5])
    table.hands.throw([1, 4, 6])
    assert turn(table) == (3, None)
    table.act("keep", faces=[6, 6])
    assert turn(table) == (3, [1, 4, 6, 6, 6])


def test_keepers_that_are_put_back_are_no_throw(table):
    table.hands.put_aside([5, 5])
    table.hands.throw([2, 4, 4])
    table.hands.put_back()
    assert turn(table) == (2, [2, 4, 4, 5, 5])


def test_the_next_players_early_throw_is_taken_up_with_one_press(table):
    table.hands.throw([2, 2, 2, 4, 4])
    table.press("undo", "ok", "5")
    table.hands.lift()
    table.press("ok")
    assert (table.each("total"), table.name("turn"), turn(table)) == ([10, 0], "Béla", (1, [2, 2, 2, 4, 4]))


def test_a_die_that_is_lifted_and_put_back_is_no_throw(table):
    table.hands.lift_die()
    table.hands.put_aside([1, 3, 5, 5])
    table.hands.lift_die()
    assert turn(table) == (1, FIRST)
    table.hands.throw([6])
    assert turn(table) == (2, FIRST)


def test_a_die_that_is_put_down_on_another_face_counts_only_if_it_is_taken_up(table):
    table.hands.lift_die(to=2)
    lying = list(table.simulated.faces)
    assert (turn(table), table.game["lying"], "could not tell" in table.notice) == ((1, FIRST), lying, True)
    table.press("doubt", "ok")
    assert turn(table) == (2, lying)


def test_keepers_moved_while_the_camera_was_out_are_asked_about(table):
    table.lose_camera_during(lambda hands: hands.put_aside([5, 5]))
    table.regain_camera()
    table.hands.throw([2, 4, 4])
    assert turn(table) == (2, None)


def test_after_a_blind_spell_the_table_says_so_and_offers_the_dice_that_lie_there(table):
    table.lose_camera_during(lambda hands: hands.throw([5, 5, 5], keep=[5, 5]))
    table.regain_camera()
    assert ("was blind" in table.notice, table.game["lying"]) == (True, [5] * 5)
    table.press("doubt", "ok")
    assert turn(table) == (2, [5] * 5)


def test_a_blind_spell_in_which_nothing_was_thrown_is_no_news(table):
    table.lose_camera_during(lambda hands: hands.pass_hand())
    table.regain_camera()
    assert (table.notice, table.game["lying"]) == (None, None)
