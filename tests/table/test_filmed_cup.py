"""Kocka-Bas from rendered frames: the dice that are there or no reading, and no hint of their faces."""

from contextlib import closing

import pytest

from tests.table.filmed import FilmedNight


@pytest.fixture
def table(tmp_path):
    with closing(FilmedNight(tmp_path)) as table:
        table.start("kocka-bas")
        yield table


def test_a_throw_at_the_seat_is_read_when_the_cup_is_set_down_before_the_doubt(table):
    table.hands.throw([5, 1])
    table.press("5", "1", "ok")
    table.hands.swirl([4, 1])
    table.hands.slide_off()
    table.wait(3)
    table.press("6", "3")
    table.wait(3)
    table.hands.slide_on([6, 3])
    table.press("doubt")
    assert (table.game["reveal"]["value"], table.each("lives")) == (63, [3, 3, 2, 3])


def test_a_cup_slid_on_with_one_die_in_view_is_not_judged_by_an_earlier_throw(table):
    table.hands.throw([3, 1])
    table.hands.slide_on([3, 6], partly=True)
    table.press("6", "3", "doubt")
    assert (table.game["phase"], table.game["reveal"]) == ("faces", None)
    table.hands.slide_on([3, 6])
    assert table.game["reveal"]["value"] == 63


def test_a_throw_that_the_camera_missed_is_read_when_it_is_back(table):
    table.hands.throw([3, 1])
    table.lose_camera_during(lambda hands: hands.swirl([6, 3]))
    table.press("6", "3", "doubt")
    assert (table.game["phase"], table.game["reveal"]) == ("faces", None)
    table.regain_camera()
    assert table.game["reveal"]["value"] == 63


def test_the_customary_shake_is_nobodys_throw(table):
    table.hands.throw([5, 1])
    table.press("5", "1")
    table.hands.swirl([2, 4])
    table.hands.swirl([6, 3])
    table.hands.slide()
    table.press("6", "3")
    assert table.game["claim_throws"] == 1
    table.press("doubt")
    assert table.game["reveal"]["value"] == 63


def test_a_late_reading_belongs_to_whoever_threw_it(table):
    release = table.hold_reports()
    table.hands.throw([4, 2])
    table.press("4", "2")
    release()
    assert (table.game["throws"], table.name("turn")) == (0, "Béla")
    table.press("doubt")
    assert (table.game["reveal"]["claimant"], table.game["reveal"]["value"]) == (0, 42)


def test_no_event_or_cue_depends_on_the_hidden_faces(tmp_path):
    def observed(name, *throws):
        with closing(FilmedNight(tmp_path / name)) as table:
            table.start("kocka-bas")
            table.hands.throw([3, 1])
            table.hands.swirl(throws[0])
            table.hands.slide()
            table.hands.throw(throws[1])
            table.hands.slide_on(throws[2], partly=True)
            table.hands.slide_on(throws[2])
            return [type(event).__name__ for event in table.events], table.controls.cues, table.state

    assert observed("same", [3, 1], [3, 1], [3, 1]) == observed("other", [6, 6], [2, 4], [5, 6])


@pytest.mark.parametrize("set_down_first", [False, True], ids=["shaken first", "seen first"])
def test_dice_shaken_after_a_claim_at_the_seat_are_never_judged(table, set_down_first):
    table.hands.slide_off()
    table.press("6", "3")
    table.hands.dim(1)
    table.wait(3)
    if set_down_first:
        table.hands.slide_on([6, 3])
    table.hands.throw([4, 1])
    table.press("doubt")
    assert (table.game["phase"], table.game["claim_lost"]) == ("faces", True)
    table.hands.slide_on([4, 1])
    assert table.game["reveal"] is None
    table.press("6", "3")
    assert table.game["reveal"]["value"] == 63


def test_the_dice_of_a_game_put_aside_are_hidden_until_they_are_seen_to_go(table):
    table.hands.throw([6, 5])
    table.press("6", "5")
    table.start("yacht")
    table.hands.cover_lens(seconds=2.6)
    assert table.loop.hidden == "dice"
    table.restart()
    table.regain_camera()
    for _moment in range(4):
        table.hands.dim(1)
    assert table.loop.hidden == "dice"
    table.hands.clear()
    table.hands.dim(1)
    assert table.loop.hidden is None
    table.restart()
    assert table.loop.hidden is None
