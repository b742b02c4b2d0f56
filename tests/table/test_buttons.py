from itertools import groupby

import pytest

from firmware_bridge.signals import Key


@pytest.mark.parametrize(("buttons", "value"), [("51", 51), ("15", 51), ("22", 22), ("12", 21)])
def test_two_faces_in_either_order_are_a_claim(table, buttons, value):
    table.start("kocka-bas")
    table.press(*buttons)
    assert table.game["claim"] == {"seat": 0, "value": value}


def test_half_a_claim_shows_and_then_lapses(table):
    table.start("kocka-bas")
    table.press("5")
    assert table.state["pressed"] == ["5"]
    table.wait(5)
    assert table.state["pressed"] == []
    table.press("3", "1")
    assert table.game["claim"]["value"] == 31


def test_undo_forgets_half_a_claim_before_it_takes_back_a_move(table):
    table.start("kocka-bas")
    table.press("5", "1", "6", "undo")
    assert (table.state["pressed"], table.game["claim"]["value"]) == ([], 51)
    table.press("undo")
    assert (table.game["claim"], table.state["last"]["undone"]) == (None, "claim")


def test_an_illegal_claim_is_refused_with_its_reason_and_costs_nothing(table):
    table.start("kocka-bas")
    table.press("5", "1")
    before = table.game
    table.press("4", "3")
    assert (table.game, table.notice, table.controls.cues[-1]) == (before, "43 does not beat 51.", "refused")
    table.wait(8)
    assert table.notice is None


def test_doubt_stays_valid_until_ok(table):
    table.start("kocka-bas")
    table.throw(3, 1)
    table.press("5", "1", "ok", "doubt")
    assert "believed" in table.notice
    table.press("undo", "doubt")
    assert table.each("lives") == [2, 3, 3, 3]


def test_the_panel_gives_the_faces_when_the_camera_could_not(table):
    table.start("kocka-bas")
    table.throw(5, 1)
    table.throw_badly()
    table.press("5", "1", "doubt")
    assert table.game["phase"] == "faces"
    table.press("2", "4")
    assert (table.game["reveal"]["faces"], table.game["picture"]) == ([2, 4], None)


def test_doubting_the_camera_corrects_the_reveal(table):
    table.start("kocka-bas")
    table.throw(3, 1)
    table.press("5", "1", "doubt")
    table.wait(3)
    table.press("doubt", "ok", "5", "1")
    assert (table.each("lives"), table.game["claim"]) == ([3, 2, 3, 3], None)


def test_two_hands_on_the_doubt_button_make_one_doubt(table):
    table.start("kocka-bas")
    table.throw(3, 1)
    table.press("5", "1", "doubt", "doubt", "4", "2")
    assert (table.each("lives"), table.game["claim"]["value"]) == ([2, 3, 3, 3], 42)


def test_a_seats_button_counts_only_when_that_seat_is_to_answer(table):
    table.start("kocka-bas")
    table.throw(3, 1)
    table.press_at_seat(0)
    table.press("5", "1", "6")
    before = table.state
    for seat in (0, 2, 11):
        table.press_at_seat(seat)
    assert table.state == before
    table.press_at_seat(1)
    assert table.each("lives") == [2, 3, 3, 3]


def test_cues_and_the_turn_light_follow_play(table):
    table.start("kocka-bas", "Anna", "Béla", "Cili", lives=1)
    table.throw_badly()
    for _round in range(2):
        table.throw(3, 1)
        table.press("5", "1", "doubt")
        table.wait(2)
    doubted = ["read", "taken", "taken"]
    assert table.controls.cues == ["taken", "throw_again", *doubted, "life_lost", *doubted, "win"]
    assert [seat for seat, _ in groupby(table.controls.lights)] == [None, 0, 1, 2, None]


def test_the_buzzer_and_the_light_keep_a_verdict_back_as_long_as_the_screens(table):
    table.start("kocka-bas", "Anna", "Béla", lives=1)
    table.throw(3, 1)
    table.press("5", "1", "doubt")
    table.wait(1.5)
    assert (table.controls.cues[-1], table.controls.lights[-1]) == ("taken", 1)
    table.wait(0.3)
    assert (table.controls.cues[-1], table.controls.lights[-1]) == ("win", None)


def test_a_verdict_that_is_undone_before_it_was_told_is_never_sounded(table):
    table.start("kocka-bas")
    table.throw(3, 1)
    table.press("5", "1", "doubt", "undo")
    table.wait(2)
    assert ("life_lost" in table.controls.cues, table.controls.lights[-1]) == (False, 1)


def test_ok_twice_starts_a_rematch_but_once_leaves_the_result_up(table):
    table.start("kocka-bas", lives=5)
    table.act("leave", seat=1)
    table.act("finish")
    table.press("ok")
    table.wait(5)
    table.press("ok")
    assert table.game["finished"]
    table.press("ok")
    assert (table.game["id"], table.each("name"), table.each("lives")) == (
        2,
        ["Anna", "Cili", "Dani"],
        [5] * 3,
    )


def test_a_table_that_has_never_played_says_how_to_start(table):
    table.throw(3, 1)
    assert table.controls.cues == []
    table.press("ok")
    assert "Start one" in table.notice


def test_yacht_holds_the_very_die_that_was_pressed(table):
    table.start("yacht")
    table.throw(3, 3, 3, 1, 6)
    table.press("3", "5", "1", "1")
    assert (table.game["held_positions"], table.game["held"]) == ([2, 4], [3, 6])
    table.press("6")
    assert "1 to 5" in table.notice


@pytest.mark.parametrize(
    ("buttons", "box", "points"),
    [(["ok", "3"], "threes", 9), (["doubt", "2"], "full_house", 21), (["ok", "doubt", "6"], "chance", 21)],
)
def test_yacht_scores_with_two_presses(table, buttons, box, points):
    table.start("yacht")
    table.throw(3, 3, 3, 6, 6)
    table.press(*buttons)
    assert (table.each("boxes")[0][box], table.name("turn")) == (points, "Béla")


def test_yacht_refuses_a_fourth_throw_and_keeps_the_dice_through_a_bad_one(table):
    table.start("yacht")
    table.throw(1, 2, 3, 4, 6)
    table.throw_badly()
    assert (table.game["throws"], table.notice) == (1, "A die is not lying flat. Throw again.")
    for _throw in range(2):
        table.throw(1, 2, 3, 4, 6)
    table.throw(6, 6, 6, 6, 6)
    assert (table.game["dice"], table.notice) == ([1, 2, 3, 4, 6], "That was the third throw. Choose a box.")


def test_a_slip_on_undo_takes_back_one_move_and_a_deliberate_repeat_another(table):
    table.start("kocka-bas")
    table.press("3", "1", "3", "2", "4", "1")
    for pause, claims in (0, 2), (0.2, 2), (0.8, 1):
        table.wait(pause)
        table.controls.press(Key.UNDO)
        assert len(table.loop.settled().view.game["claims"]) == claims
