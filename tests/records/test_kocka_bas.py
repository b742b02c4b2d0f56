import random

import pytest

from server.dice.entries import Found
from server.games.kocka_bas.moves import Believe, Claim, Doubt
from server.games.moves import Correct, Finish, Join, Leave, SitOut, Undo, Unread, Void
from tests.records.plays import NAMES, Play, seen, typed


def start(store, **rules):
    return Play(store, "kocka-bas", "Anna", "Béla", "Cili", **rules)


def column(rows, key):
    return [row[key] for row in rows]


def test_the_recap_shows_every_throw_beside_its_claim(store, site):
    play = start(store)
    play(seen(5, 1), Claim(51), Believe())
    play(seen(4, 2), Claim(63))
    shake = seen(2, 2)
    play(shake, seen(3, 1), seen(6, 4), Claim(65), Doubt(), Finish())

    recap = site("history/1")["recap"]
    assert column(recap["claims"], "faces") == [[5, 1], [4, 2], [6, 4]]
    assert column(recap["claims"], "earlier") == [[], [], [[3, 1]]]
    assert column(recap["claims"], "answer") == ["believed", "believed", "doubted"]
    assert column(recap["claims"], "answered_by") == [1, 2, 0]
    assert column(recap["players"], "bluffs") == [0, 1, 1]
    assert column(recap["players"], "got_away") == [0, 1, 0]
    assert recap["boldest_bluff"] == {"claim": 1, "steps": 8}
    assert recap["best_doubters"] == [0]
    assert site("dice")["counts"] == [2, 1, 1, 2, 1, 1]


def test_a_claim_below_the_throw_is_a_bluff_only_under_exact_truth(store, site):
    for truth in ("exact", "at_least"):
        start(store, truth=truth)(seen(6, 6), Claim(31), Believe(), Finish())
    recaps = [site(f"history/{game}")["recap"] for game in (1, 2)]
    assert [recap["players"][0]["bluffs"] for recap in recaps] == [1, 0]
    assert (recaps[0]["boldest_bluff"], recaps[0]["best_doubters"]) == (None, [])


def test_the_recap_follows_corrections_and_dice_that_were_not_read(store, site):
    play = start(store)
    play(seen(5, 1), Claim(52), Doubt(), Correct((2, 5)))
    play(seen(6, 6), Unread(), Claim(31), Believe())
    play(Claim(41), Doubt(), typed(4, 1), Finish())
    claims = site("history/1")["recap"]["claims"]
    assert column(claims, "faces") == [[5, 2], None, [4, 1]]
    assert column(claims, "truthful") == [True, None, True]
    assert site("dice")["counts"] == [0, 0, 0, 0, 0, 2]


def test_a_claim_that_was_never_answered_keeps_its_secret(store, site):
    start(store)(seen(5, 1), Claim(66), Void(), seen(4, 2), Claim(55), seen(3, 3), Finish())
    game = site("history/1")
    assert column(game["recap"]["claims"], "faces") == [None, None]
    assert sum(game["face_counts"]) == 0


def test_an_undone_doubt_and_an_undone_finish_take_their_dice_back(store, site):
    play = start(store)(seen(5, 1), Claim(66), Doubt())
    assert site("export.json")["games"][0]["claims"][0]["faces"] == [5, 1]
    play(Undo(), Believe(), Claim(21), Doubt(), typed(3, 1), Finish())
    assert site("dice")["total"] == 2
    play(Undo())
    assert site("export.json")["games"][0]["claims"][0]["faces"] is None
    assert (site("history/1")["recap"], site("dice")["total"]) == (None, 0)


def test_places_follow_the_order_of_going_out_and_seats_follow_a_newcomer(store, site):
    play = start(store, lives=1)(Join("Dani", seat=1))
    play(seen(5, 1), Claim(51), Doubt(), Leave(3))
    play(seen(5, 1), Claim(66), Doubt())
    game = site("history/1")
    assert column(game["players"], "name") == ["Anna", "Dani", "Béla", "Cili"]
    assert (column(game["players"], "place"), game["winners"]) == ([1, 4, 2, 3], [0])
    assert column(game["recap"]["claims"], "loser") == [1, 2]


def test_doubted_throws_alone_never_make_fair_dice_look_loaded(store, site):
    rng = random.Random(1)
    for recap in [True, False] * 20:
        Play(store, "kocka-bas", *NAMES, recap=recap).to_the_end(rng)
    games = site("history?limit=40")["games"]
    assert {sum(game["face_counts"]) for game in games if not game["rules"]["recap"]} == {0}
    assert site("dice")["verdict"] == "fair"


def test_the_story_has_doubters_voided_rounds_and_who_came_and_went(store, site):
    play = start(store)(seen(5, 1), Claim(52), Void(), Join("Dani"))
    play(seen(4, 2), Claim(42), SitOut(0), Leave(2), seen(3, 1), Claim(66), Doubt(), Finish())
    story = site("history/1")["story"]
    assert column(story, "type") == ["claim", "void", "join", "claim", "restart", "leave", "claim"]
    assert (story[2]["seat"], story[5]["seat"], story[6]["answered_by"]) == (3, 2, 3)


def test_a_secret_game_tells_its_doubted_throws_and_no_others(store, site):
    start(store, recap=False)(seen(5, 1), Claim(52), Believe(), seen(4, 2), Claim(53), Doubt(), Finish())
    game = site("history/1")
    assert (game["recap"], column(game["story"], "faces")) == (None, [None, [4, 2]])


def test_the_recap_names_each_players_costliest_answer(store, site):
    play = start(store)(seen(3, 1), Claim(66), Believe())
    play(seen(2, 1), Claim(21), Doubt(), Finish())
    none, believed, doubted = site("history/1")["recap"]["costliest"]
    # Whoever must beat 66 or 21 loses 17 rounds in 18.
    assert none is None
    assert believed == {"claim": 0, "answer": "believed", "cost": pytest.approx(17 / 18)}
    assert doubted == {"claim": 1, "answer": "doubted", "cost": pytest.approx(1 / 18)}


def test_a_cup_that_was_set_down_only_for_a_doubt_does_not_count_towards_fairness(store, site):
    play = start(store)(Claim(66), Doubt(), Found((1, 3), shot=2, landing=2))
    play(seen(5, 6), Claim(65), Doubt(), Finish())
    assert column(site("history/1")["story"], "faces") == [[3, 1], [6, 5]]
    assert site("dice")["counts"] == [0, 0, 0, 0, 1, 1]
