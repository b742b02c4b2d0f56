"""Kocka-Bas as people play it: a reading belongs to dice on the window, and the cup may travel."""

import pytest

from vision.tracker import Disturbed, Throw


@pytest.fixture
def table(table):
    table.start("kocka-bas")
    return table


def landing(time, *faces):
    return Throw(faces, bytes(faces), 0.0, time=time)


def bela_claims_63_at_his_seat(table):
    table.throw(5, 1)
    table.press("5", "1", "ok")
    table.throw(4, 1)
    table.take_dice_away()
    table.press("6", "3")


def test_a_cup_from_a_seat_is_read_when_it_is_set_down_after_the_doubt(table):
    bela_claims_63_at_his_seat(table)
    assert (table.notice, table.game["claim_throws"]) == (None, 1)
    table.press("doubt")
    assert (table.game["phase"], table.game["typing"]["seat"]) == ("faces", 1)
    table.throw(6, 3)
    assert (table.game["reveal"]["value"], table.each("lives")) == (63, [3, 3, 2, 3])
    assert table.screen.get(table.game["picture"]).data == bytes([3, 6])
    table.wait(2)
    assert table.controls.cues[-1] == "life_lost"


def test_a_cup_from_a_seat_is_read_when_it_is_set_down_before_the_doubt(table):
    bela_claims_63_at_his_seat(table)
    table.throw(6, 3)
    answer = table.act("doubt")
    reveal = answer["game"]["reveal"]
    assert (reveal["value"], reveal["thrown_again"], answer["last"]["type"]) == (63, False, "doubt")
    assert table.screen.get(table.game["picture"]).data == bytes([3, 6])
    table.press("undo")
    assert (table.game["phase"], table.game["claim_shown"]) == ("answer", True)


def test_a_cup_that_was_set_down_can_be_corrected(table):
    bela_claims_63_at_his_seat(table)
    table.press("doubt")
    table.throw(6, 2)
    table.act("correct", faces=[6, 3])
    assert table.each("lives") == [3, 3, 2, 3]


@pytest.mark.parametrize("mishap", ["one die in view", "unreadable", "camera lost", "restart"])
def test_an_earlier_throw_is_never_judged(table, mishap):
    table.throw(3, 1)
    {
        "one die in view": lambda: table.lay(3),
        "unreadable": table.throw_badly,
        "camera lost": lambda: table.camera_works(False),
        "restart": table.restart,
    }[mishap]()
    assert not table.game["read"]
    table.press("6", "3", "doubt")
    assert (table.game["phase"], table.game["reveal"]) == ("faces", None)
    table.lay(6, 3)
    assert table.game["reveal"]["truthful"]


def test_undo_does_not_move_real_dice(table):
    table.throw(4, 2)
    table.throw(6, 5)
    table.press("undo", "6", "5", "doubt")
    assert table.game["reveal"]["value"] == 65
    assert table.screen.get(table.game["picture"]).data == bytes([5, 6])


def test_a_slid_cup_keeps_its_reading_and_is_no_throw(table):
    table.throw(4, 2)
    table.lay(4, 2)
    table.press("4", "2")
    table.take_dice_away()
    table.press("doubt")
    assert (table.game["reveal"]["truthful"], table.controls.cues.count("read")) == (True, 1)


def test_dice_knocked_over_after_the_claim_change_nothing_and_the_reveal_says_so(table):
    table.throw(4, 2)
    table.press("4", "2")
    table.throw(6, 6)
    table.press("doubt")
    assert (table.game["reveal"]["value"], table.game["reveal"]["thrown_again"]) == (42, True)


@pytest.mark.parametrize("earlier", ["believed", "revealed", "another game"])
def test_dice_that_have_served_are_not_judged_again(table, earlier):
    table.throw(4, 2)
    table.press("4", "2")
    if earlier == "revealed":
        table.press("doubt")
    if earlier == "another game":
        table.start("kocka-bas")
    table.press("6", "5")
    table.act("doubt")
    assert table.game["phase"] == "faces"


def test_a_later_turns_dice_are_not_judged_after_an_undo(table):
    table.press("4", "2", "ok")
    table.throw(6, 6)
    table.press("undo", "undo", "doubt")
    assert table.game["phase"] == "faces"


@pytest.mark.parametrize(("throws", "counted"), [(1, 1), (2, 1), (3, 2)])
def test_the_customary_shake_is_nobodys_throw(table, throws, counted):
    table.throw(5, 1)
    table.press("5", "1")
    for _throw in range(throws):
        table.throw(6, 3)
    assert table.game["throws"] == counted
    table.press("6", "3")
    assert table.game["claim_throws"] == counted


def test_one_tap_says_who_is_throwing(table):
    table.throw(5, 1)
    table.press("5", "1")
    table.throw(5, 2)  # Béla claims aloud
    table.throw(3, 1)
    table.act("turn", seat=2)
    assert (table.news, "doubt" in table.game["actions"]) == (["Cili is next."], False)
    table.press("6", "4")
    assert (table.game["claim"], table.game["claim_throws"]) == ({"seat": 2, "value": 64}, 1)
    table.press("doubt")
    assert (table.each("lives"), table.name("turn")) == ([3, 3, 2, 3], "Dani")


def test_a_correction_that_would_hand_a_claim_to_another_restarts_the_round(table):
    table.throw(4, 2)
    table.press("2", "1", "doubt", "5", "3", "6", "4")
    table.act("rename", seat=3, name="Dóra")
    table.act("correct", faces=[2, 1])
    assert (table.game["claims"], table.game["direction"], table.each("name")[3]) == ([], -1, "Dóra")
    assert "The moves since then no longer fit, and are taken back." in table.news
    table.press("undo")
    assert [claim["seat"] for claim in table.game["claims"]] == [1, 2]


def test_a_brushed_doubt_after_the_next_throw_corrects_nothing(table):
    table.throw(3, 1)
    table.press("5", "1", "doubt")
    table.wait(3)
    table.throw(6, 2)
    table.press("doubt", "6", "2")
    assert (table.game["reveal"]["value"], table.game["claim"]["value"]) == (31, 62)


def test_a_doubt_brushed_just_before_the_next_throw_corrects_nothing(table):
    table.throw(3, 1)
    table.press("5", "1", "doubt")
    table.wait(3)
    table.press("doubt")
    table.throw(6, 2)
    table.press("6", "2")
    assert (table.game["reveal"]["value"], table.game["claim"]["value"]) == (31, 62)


def test_a_quick_correction_is_no_claim(table):
    table.throw(3, 1)
    table.press("5", "4", "doubt")
    table.wait(1.6)
    table.press("doubt", "ok", "5", "4")
    assert (table.game["reveal"]["value"], table.game["claim"]) == (54, None)


@pytest.mark.parametrize("typed", [False, True])
@pytest.mark.parametrize("undos", range(2, 6))
def test_believed_dice_stay_secret_for_ever_whatever_is_undone(table, undos, typed):
    table.start("kocka-bas", recap=False)
    table.act("throw", faces=[4, 1]) if typed else table.throw(4, 1)
    table.press("5", "1", "ok")
    table.act("finish")
    table.press(*["undo"] * undos)
    table.attempt("claim", value=51)
    table.act("doubt")
    table.lay(4, 1) if not typed else None
    assert (table.game["phase"], table.game["reveal"], table.game["picture"]) == ("faces", None, None)


def test_a_correction_does_not_unseal_them(table):
    table.start("kocka-bas", recap=False)
    table.throw(3, 1)
    table.press("3", "1", "doubt")
    table.act("throw", faces=[4, 1])
    table.press("5", "1", "ok", "undo")
    table.act("doubt")
    table.act("void")
    table.act("correct", faces=[3, 2])
    assert table.game["reveal"]["value"] == 32


def test_a_claim_whose_dice_the_recap_showed_says_so(table):
    table.throw(4, 1)
    table.press("5", "1", "ok", "undo")
    assert not table.game["claim_shown"]
    table.press("ok")
    table.act("finish")
    table.press("undo", "undo")
    assert (table.game["phase"], table.game["claim_shown"]) == ("answer", True)
    table.press("undo", "5", "2")
    assert table.game["claim_shown"], "the same dice under another claim"
    table.throw(6, 6)
    table.press("6", "6")
    assert not table.game["claim_shown"]


def test_a_late_reading_belongs_to_whoever_threw_it(table):
    table.report_late(until=0)
    table.wait(3)
    table.press("4", "2")
    table.report_late(landing(2, 2, 4), until=2.2)
    assert (table.game["throws"], table.name("turn")) == (0, "Béla")
    table.press("doubt")
    assert table.game["phase"] == "faces", "they may have been thrown again before the claim"
    table.report_late(until=3)
    table.wait(2)
    assert (table.game["reveal"]["value"], table.controls.cues[-1]) == (42, "life_lost")


def test_a_reading_that_turns_out_to_have_gone_before_the_claim_is_not_frozen(table):
    table.wait(1)
    table.report_late(landing(1, 1, 3), until=1)
    table.wait(4)
    table.press("6", "3", "doubt")
    table.report_late(Disturbed(2), landing(4, 3, 6), until=5)
    assert table.game["reveal"]["value"] == 63


def test_a_throw_that_lands_well_after_the_claim_is_the_next_players(table):
    table.report_late(until=0)
    table.press("4", "2")
    table.wait(3)
    table.report_late(landing(2.5, 6, 6), until=3)
    table.press("6", "6", "doubt")
    assert (table.game["reveal"]["claimant"], table.game["reveal"]["value"]) == (1, 66)


def test_a_throw_read_between_the_two_buttons_of_its_claim_loses_neither(table):
    table.press("4")
    table.throw(4, 2)
    table.press("2", "doubt")
    assert table.game["reveal"]["truthful"]


def test_a_mistaken_rematch_is_undone_to_the_finished_game(table):
    table.throw(3, 1)
    table.press("5", "1", "doubt")
    finished = table.act("finish")["game"]
    table.press("ok", "ok")
    table.restart()
    assert (table.game["id"], "undo" in table.game["actions"]) == (2, True)
    table.press("undo")
    assert (table.game, table.news) == (finished, ["The rematch was taken back."])
    assert [game["id"] for game in table.screen.get("/api/history").json["games"]] == [1]


def test_a_cup_set_down_before_a_mistaken_ok_is_judged_after_the_undo_and_serves_no_more(table):
    bela_claims_63_at_his_seat(table)
    table.wait(2)
    table.throw(6, 3)
    table.press("ok", "undo", "doubt")
    assert (table.game["reveal"]["value"], table.game["read"]) == (63, False)
    table.press("5", "1")
    table.act("doubt")
    assert table.game["phase"] == "faces"


def test_a_doubt_brushed_after_a_verdict_leaves_the_next_claim_a_claim(table):
    table.throw(3, 1)
    table.press("5", "1", "doubt")
    table.take_dice_away()
    table.press("doubt", "5", "2")
    assert (table.game["reveal"]["value"], table.game["claim"]["value"]) == (31, 52)
