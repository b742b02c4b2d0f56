import pytest

from server.games.refusals import Illegal, Malformed
from tests.games.playing import FOUR, Play, replay


def test_undo_walks_back_from_the_end_of_a_game_to_its_start():
    game = Play("kocka-bas", *FOUR[:3], lives=1)
    views = []
    for action, body in [("throw", {"faces": [3, 1]}), ("claim", {"value": 51}), ("doubt", {})] * 2:
        views.append(game.view)
        game.act(action, **body)
    assert game["winners"]
    for earlier in reversed(views):
        game.act("undo")
        assert game.view == earlier | {"claim_shown": earlier["claim"] is not None}
    with pytest.raises(Illegal, match="nothing to undo"):
        game.act("undo")


def test_everything_after_a_correction_follows_and_it_can_be_undone():
    game = Play("kocka-bas", *FOUR)
    game.doubted(31, 21)
    game.bid(42, 42)
    misread = game.view
    game.act("correct", faces=[2, 1])
    assert (game.each("lives"), game["direction"]) == ([3, 2, 3, 3], -1)
    assert (game["claim"], game.name("turn")) == ({"seat": 1, "value": 42}, "Anna")
    assert [step.move.type for step in game.history.course().steps] == [
        "throw",
        "claim",
        "doubt",
        "throw",
        "claim",
    ]
    game.act("undo")
    assert game.view == misread


def test_a_correction_can_end_a_game_or_open_it_again():
    game = Play("kocka-bas", *FOUR[:3], lives=2, loss_on_21=2)
    game.doubted(31, 21)
    game.doubted(31, 51)
    game.doubted(51, 51)
    assert game["winners"] == [2]
    game.act("correct", faces=[3, 1])
    assert (game["winners"], game.each("lives")) == ([], [0, 1, 1])
    game.bid(42, 42)
    game.act("correct", faces=[5, 1])
    assert (game["winners"], game["claim"]) == ([2], None)


def test_hidden_dice_cannot_be_corrected():
    game = Play("kocka-bas", *FOUR)
    game.bid(31, 66)
    with pytest.raises(Illegal, match="nothing to correct"):
        game.act("correct", faces=[6, 6])


def test_a_score_follows_its_corrected_dice_even_where_a_held_die_was_misread():
    game = Play("yacht", "Аня", "Боря")
    game.throw(1, 2, 5, 6, 6)
    game.act("hold", faces=[5, 6, 6])
    game.throw(6, 6)
    game.act("score", box="poker")
    game.act("correct", faces=[6] * 5)
    assert (game.each("total"), game.name("turn")) == ([50, 0], "Боря")


def test_a_hold_of_a_die_that_was_never_there_is_dropped():
    game = Play("yacht", "Аня")
    game.throw(1, 2, 3, 4, 6)
    game.act("hold", faces=[6])
    game.act("correct", faces=[1, 2, 3, 4, 5])
    assert (game["dice"], game["held"], game["throws"]) == ((1, 2, 3, 4, 5), (), 1)


def test_a_correction_passes_over_a_doubt_that_was_voided_before_it_showed_anything():
    game = Play("kocka-bas", *FOUR)
    game.doubted(31, 51)
    game.act("claim", value=66)
    game.act("doubt")
    game.act("void")
    game.act("correct", faces=[5, 1])
    assert (game["reveal"]["claim"], game.each("lives")) == (51, [3, 2, 3, 3])


def first_format(kind, *log, **rules):
    """A game whose moves were stored under the first rules."""
    game = Play(kind, *FOUR)
    events = [{"type": action, **body} for action, body in log]
    game.history = replay(kind, FOUR, game.game.parse_rules(rules), events)
    return game


@pytest.mark.parametrize("kind", ["kocka-bas", "yacht"])
def test_an_old_game_that_was_finished_unplayed_keeps_its_result(kind):
    assert list(first_format(kind, ("finish", {}))["winners"]) == [0, 1, 2, 3]


THROW_31, CLAIM_21, DOUBT = ("throw", {"faces": [1, 3], "shot": 0}), ("claim", {"value": 21}), ("doubt", {})


def test_an_old_game_is_still_won_by_sitting_out():
    log = [("sit_out", {"seat": 3}), *[THROW_31, CLAIM_21, DOUBT] * 3, ("finish", {})]
    assert first_format("kocka-bas", *log, scoring="faults")["winners"] == [3]


def test_an_old_doubt_after_an_undone_belief_keeps_its_verdict():
    log = [THROW_31, CLAIM_21, ("believe", {}), ("undo", {}), DOUBT]
    assert first_format("kocka-bas", *log, recap=False).each("lives") == [2, 3, 3, 3]


def test_an_old_correction_keeps_the_claims_that_it_moved():
    log = [THROW_31, CLAIM_21, DOUBT, ("claim", {"value": 53}), ("claim", {"value": 64})]
    game = first_format("kocka-bas", *log, ("correct", {"faces": [1, 2]}))
    assert game["claim"] == {"seat": 0, "value": 64}


@pytest.mark.parametrize("event", [("claim", {"value": 59}), ("throw", {"faces": [1, 9]})])
def test_a_stored_move_that_could_never_have_been_made_is_refused(event):
    with pytest.raises(Malformed):
        first_format("kocka-bas", event)
