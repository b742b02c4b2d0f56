import random

import pytest

from server.dice.entries import Throw
from server.games.moves import Correct, Finish, Hold, Undo
from server.games.yacht.moves import Score
from tests.records.plays import Play, roll, seen, typed
from tests.records.site import Site


def reviewed(site):
    return site("history/1")["review"]["players"][0]


def adds_up(player, review):
    parts = review["expected"] + player["luck"] + player["choices"] - player["unplayed"]
    return parts == pytest.approx(player["total"])


def test_each_total_is_the_expected_one_plus_luck_and_choices(store, site):
    Play(store, "yacht", "Anna", "Фёдор", long_straight=40).to_the_end(random.Random(1))
    game = site("history/1")
    review = game["review"]
    assert review["expected"] == pytest.approx(191.8349, abs=1e-4)
    for sheet, player in zip(game["players"], review["players"], strict=True):
        assert (player["total"], player["unplayed"]) == (sheet["score"], 0)
        assert adds_up(player, review)
        costs = [choice["cost"] for choice in player["costliest"]]
        assert (len(costs), costs) == (3, sorted(costs, reverse=True))


def test_following_the_hints_costs_nothing(store, site):
    play, rng = Play(store, "yacht", "Anna"), random.Random(2)
    while not play.state.winners:
        play(roll(rng, 5 - len(play.state.held)))
        hint = site("coach")
        move = hint["options"][0]["move"]
        play(Hold.parse(move) if move["type"] == "hold" else Score.parse(move))
    assert hint["expected"] == play.state.players[0].column.total
    assert (reviewed(site)["choices"], reviewed(site)["costliest"]) == (pytest.approx(0), [])


def test_the_review_names_a_wasted_poker_once_the_game_is_over(store, site):
    play = Play(store, "yacht", "Anna")(seen(6, 6, 6, 6, 6), Score("ones"))
    assert site("history/1")["review"] is None
    play(Finish())
    (blunder,) = reviewed(site)["costliest"]
    assert (blunder["chosen"]["box"], blunder["best"]["box"]) == ("ones", "poker")
    assert adds_up(reviewed(site), site("history/1")["review"])


def test_keepers_left_in_view_count_as_held(store, site):
    Play(store, "yacht", "Anna")(seen(1, 6, 6, 6, 6), seen(6, 6, 6, 6, 6), Score("poker"), Finish())
    assert reviewed(site)["choices"] == pytest.approx(0)


def test_a_hold_that_was_entered_is_taken_at_its_word(store, site):
    play = Play(store, "yacht", "Anna")
    play(seen(1, 6, 6, 6, 6), Hold((6,)), seen(6, 6, 6, 6, 6), Score("poker"), Finish())
    assert reviewed(site)["costliest"][0]["chosen"] == {"type": "hold", "faces": [6]}


def test_a_correction_that_removes_a_held_die_is_still_reviewed(store, site):
    play = Play(store, "yacht", "Anna")
    play(seen(1, 2, 3, 6, 6), Hold((6, 6)), seen(1, 2, 3), seen(1, 1, 1), Correct((1, 1, 1, 1, 1)))
    play(Score("poker"), Finish())
    assert adds_up(reviewed(site), site("history/1")["review"])


def test_only_dice_that_were_surely_thrown_and_read_are_counted(store, site):
    play = Play(store, "yacht", "Anna")
    play(seen(1, 1, 1, 1, 1), Undo())
    play(seen(2, 3, 4, 6, 6), Hold((6, 6)), seen(5, 5, 6), seen(5, 5, 6, 6, 6), Score("full_house"))
    play(typed(1, 1, 1, 1, 1), Score("poker"))
    play(seen(2, 2, 2, 2, 2), Correct((2, 2, 2, 2, 3)), Score("twos"))
    assert site("dice")["total"] == 0
    play(Finish())
    assert site("dice")["counts"] == [0, 1, 1, 1, 2, 3]


@pytest.mark.parametrize(
    "moves",
    [
        (seen(1, 6, 6, 6, 6), Hold((1,)), Hold(()), seen(6, 6, 6, 6, 6)),
        (seen(5, 6, 6, 6, 6), Hold((5,)), Correct((1, 6, 6, 6, 6)), seen(6, 6, 6, 6, 6)),
    ],
    ids=["released", "corrected away"],
)
def test_a_hold_that_did_not_stand_is_not_blamed(store, site, moves):
    Play(store, "yacht", "Anna")(*moves, Score("poker"), Finish())
    assert reviewed(site)["costliest"] == []


@pytest.mark.parametrize(("kind", "expected"), [("yahtzee", 254.5877), ("yatzy", 248.44)])
def test_a_total_with_bonuses_adds_up_too(store, site, kind, expected):
    play = Play(store, kind, "Anna")
    play(typed(6, 6, 6, 6, 6), Score(kind))
    for face, box in ((6, "sixes"), (5, "fives"), (4, "fours")):
        play(typed(*[face] * 5), Score(box))
    play.to_the_end(random.Random(1))
    game = site("history/1")
    assert game["review"]["expected"] == pytest.approx(expected, abs=5e-3)
    assert game["players"][0]["bonus"] in (35, 50)
    assert adds_up(reviewed(site), game["review"])


class Solving:
    progress = ("yatzy", 0.25)

    def get(self, game, rules, wait=0, **_options):
        return None


def test_hints_and_reviews_give_the_coachs_progress_while_it_solves(store):
    site, solving = Site(store, Solving()), {"kind": "yatzy", "progress": 0.25}
    play = Play(store, "yatzy", "Anna")(typed(1, 2, 3, 4, 5))
    assert (site.get("coach").status_code, site.get("coach").json) == (202, {"solving": solving})
    play(Score("chance"), Finish())
    assert (site("history/1")["review"], site("history/1")["solving"]) == (None, solving)


def test_keepers_in_view_do_not_count_towards_fairness_a_second_time(store, site):
    play = Play(store, "yacht", "Anna")(seen(1, 2, 3, 6, 6), Hold((6, 6)))
    play(Throw((4, 4, 5, 6), shot=2, stayed=(6,)), Score("sixes"), Finish())
    assert site("dice")["counts"] == [1, 1, 1, 2, 1, 2]
