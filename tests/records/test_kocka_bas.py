import random

from server.games.kocka_bas.moves import Believe, Claim, Doubt, Join, Leave, Void
from server.games.moves import Correct, Finish, Undo, Unread
from tests.records.plays import NAMES, Play, seen, typed


def start(store, **rules):
    return Play(store, "kocka-bas", "Anna", "Béla", "Cili", **rules)


def column(rows, key):
    return [row[key] for row in rows]


def test_the_recap_shows_every_throw_beside_its_claim(store, site):
    play = start(store)
    play(seen(5, 1), Claim(51), Believe())
    play(seen(4, 2), Claim(63))
    play(seen(3, 1), seen(6, 4), Claim(65), Doubt(), Finish())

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
    assert site("dice")["counts"] == [0, 1, 0, 0, 1, 2]


def test_a_claim_that_was_never_answered_keeps_its_secret(store, site):
    start(store)(seen(5, 1), Claim(66), Void(), seen(4, 2), Claim(55), seen(3, 3), Finish())
    assert column(site("history/1")["recap"]["claims"], "faces") == [None, None]
    assert site("dice")["total"] == 0


def test_an_undone_doubt_and_an_undone_finish_take_their_dice_back(store, site):
    play = start(store)(seen(5, 1), Claim(66), Doubt())
    assert site("export.json")["games"][0]["claims"][0]["faces"] == [5, 1]
    play(Undo(), Believe(), Finish())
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
