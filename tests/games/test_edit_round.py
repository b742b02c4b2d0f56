"""A wrong loser in Kocka-Bas or Schocken is put right rounds later, and what came since stays."""

import pytest

from server.games.refusals import Illegal, Malformed
from tests.games.playing import FOUR, Play

THREE = FOUR[:3]


def kocka_bas(*losers, names=THREE, **rules):
    game = Play("kocka-bas", *names, **rules)
    for seat in losers:
        game.act("lose", seat=seat)
    return game


def test_the_later_rounds_and_the_claims_of_this_one_stay():
    game = kocka_bas(1)
    game.doubted(43, 65)
    game.bid(31, 54)
    before = game.view
    game.act("edit", round=1, seat=0)
    assert game.each("lives") == [2, 2, 3]
    assert game.view | {"players": None} == before | {"players": None}
    game.act("undo")
    assert game.view == before


def test_the_right_loser_opens_if_nothing_has_happened_since():
    game = kocka_bas(1)
    game.act("edit", round=1, seat=2)
    assert game.name("turn") == "Cili"


def test_a_verdict_is_turned_round():
    game = kocka_bas()
    game.act("claim", value=65)
    game.act("doubt")
    game.act("verdict", truthful=True)
    game.act("edit", round=1, seat=0)
    assert game.each("lives") == [2, 3, 3]
    assert game.game.recorder.account(game.history.course()).players[1]["right_doubts"] == 1


def test_a_round_entered_twice_is_struck_out_and_an_earlier_one_can_still_be_changed():
    game = kocka_bas(0, 1, 1, 2)
    game.act("edit", round=3, seat=None)
    assert (game.each("lives"), game["round"]) == ([2, 2, 2], 4)
    game.act("edit", round=1, seat=2)
    assert (game.each("lives"), game["round"]) == ([3, 2, 1], 4)


def test_a_latecomer_starts_level_with_the_right_score_and_lost_no_round_before():
    game = kocka_bas(0, 0)
    game.act("join", name="Dani", seat=0)
    with pytest.raises(Illegal, match="Dani had not joined yet"):
        game.act("edit", round=1, seat=0)
    game.act("edit", round=1, seat=2)
    assert game.each("lives") == [2, 2, 2, 3]


def test_a_change_that_a_later_round_belies_names_that_round():
    game = kocka_bas(0, 1, 1, names=FOUR, lives=2)
    with pytest.raises(Illegal, match="round 3 could not have gone as it was entered"):
        game.act("edit", round=1, seat=1)


def test_neither_a_round_with_dice_nor_a_forgotten_seat_changes_anything():
    game = kocka_bas(0)
    game.doubted(43, 65)
    with pytest.raises(Illegal, match="No loser was written down for round 2"):
        game.act("edit", round=2, seat=1)
    with pytest.raises(Malformed, match="seat"):
        game.act("edit", round=1)


def test_dice_that_are_secret_for_ever_are_not_shown_by_playing_a_doubt_again():
    game = kocka_bas(0, recap=False)
    game.bid(43, 65)
    game.act("believe")
    game.act("undo")
    game.act("doubt")
    game.act("edit", round=1, seat=2)
    assert (game["phase"], game["reveal"]) == ("faces", None)


def test_schocken_follows_with_the_stock_and_who_is_safe():
    game = Play("schocken", *THREE)
    for seat, chips in (1, 3), (0, 6), (1, 4):
        game.act("lose", seat=seat, chips=chips)
    assert game.each("status") == ["playing", "playing", "out"]
    game.throw(1, 4, 5)
    game.act("edit", round=1, seat=2, chips=2)
    assert (game.each("chips"), game["stock"], game.each("status")) == ([6, 4, 2], 1, ["playing"] * 3)
    assert (game.name("turn"), game["dice"]) == ("Béla", (1, 4, 5))


def test_a_change_is_told_and_can_end_a_game_sooner_or_reopen_a_past_one(table):
    table.start("kocka-bas", "Anna", "Béla", lives=2)
    for seat in 0, 1, 1:
        table.act("lose", seat=seat)
    table.act("edit", round=2, seat=0)
    assert table.news[:2] == [
        "Anna lost round 2.",
        "The game ended sooner, so the rounds after that do not count.",
    ]
    table.restart()
    assert (table.each("lives"), table.game["winners"]) == ([0, 2], [1])
    table.start("yacht")
    table.act("edit", game=1, round=1, seat=None)
    assert not table.screen.get("/api/history/1").json["finished"]
