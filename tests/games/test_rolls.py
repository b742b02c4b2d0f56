"""What the rules make of the camera's moves, and of being told who is throwing."""

from dataclasses import replace

import pytest

from server.dice.entries import Found, Keep, Throw
from server.dice.resolver import Resolver
from server.dice.window import Window
from server.games.kocka_bas.moves import Believe, Claim, Doubt, Turn
from server.games.moves import Correct, Finish, Join, SitOut, Undo, Unread, Void
from server.games.refusals import Illegal
from server.games.yacht.moves import Score
from tests.games.playing import FOUR, Play


def thrown(landing, *faces, **seen):
    return Throw(faces, landing, landing=landing, **seen)


def kocka_bas(*moves, **rules):
    game = Play("kocka-bas", *FOUR, **rules)
    game.play(*moves)
    return game


def yacht(*moves):
    game = Play("yacht", "Anna", "Béla")
    game.play(*moves)
    return game


def test_whoever_is_handed_the_cup_before_any_claim_opens_the_round_again_after_a_void():
    game = kocka_bas(Turn(2))
    assert game["phase"] == "open"
    game.play(Claim(51), Void())
    assert game.name("turn") == "Cili"


def test_only_the_last_throw_goes_with_the_cup():
    game = kocka_bas(Throw((1, 3)), Throw((2, 4)), Throw((1, 5)), Turn(2))
    assert game["throws"] == 1
    game.play(Claim(51), Doubt(), Finish())
    (claim,) = game.game.recorder.recap(game.history.course())["story"]
    assert (claim["faces"], claim["earlier"]) == ((5, 1), [])


def test_no_dice_pass_between_a_person_and_a_computer():
    game = kocka_bas(Join("Robi", computer="casual"), Throw((1, 5)), Turn(4))
    assert (game.game.actor(game.history.state).dice, game["throws"]) == (None, 0)
    game.play(Throw((6, 6), by_computer=True), Turn(0), Claim(66), Doubt())
    assert game["phase"] == "faces"


@pytest.mark.parametrize(("seat", "cause"), [(0, "Anna has the cup already"), (3, "Dani is not playing")])
def test_the_cup_goes_only_to_another_who_is_playing(seat, cause):
    with pytest.raises(Illegal, match=cause):
        kocka_bas(SitOut(3), Turn(seat))


def test_a_reading_that_comes_after_the_belief_is_as_secret_as_one_before():
    game = kocka_bas(Claim(51), Believe(), Found((1, 3), 2, landing=2), Undo(), Doubt(), recap=False)
    assert (game["phase"], game["reveal"]) == ("faces", None)


@pytest.mark.parametrize(("earlier", "throws"), [(0, 1), (1, 1), (2, 2)])
def test_a_throw_that_is_read_after_its_claim_counts_but_the_shake_does_not(earlier, throws):
    shake_and_more = [thrown(1 + number, 1, 4) for number in range(earlier)]
    assert (
        kocka_bas(Claim(31), *shake_and_more, Claim(51), Found((1, 5), 9, landing=9))["claim_throws"]
        == throws
    )


@pytest.mark.parametrize(("recap", "shown"), [(True, True), (False, False)])
def test_a_believed_claim_counts_as_shown_only_after_a_recap(recap, shown):
    game = kocka_bas(Throw((1, 3)), Claim(51), Believe(), Finish(), Undo(), recap=recap)
    assert game["claim_shown"] == shown


def test_a_later_claim_with_no_reading_counts_as_shown_once_its_doubt_is_undone():
    game = kocka_bas(Claim(31), Claim(51), Doubt(), Throw((1, 5)))
    assert game["reveal"]["opener"] == 2
    game.play(Undo(), Undo())
    assert game["claim_shown"]


def test_a_late_throw_keeps_the_turns_before_it_and_needs_a_turn_to_belong_to():
    late = replace(thrown(4, 6, 6, 6, 6, 6), late=True)
    game = yacht(thrown(0, 1, 1, 1, 2, 3), Score("ones"), thrown(2, 1, 2, 3, 4, 6), Score("sixes"), late)
    assert (game.each("total"), len(game.history.course().steps)) == ([3, 30], 5)
    with pytest.raises(Illegal, match="too late"):
        yacht(late)


def test_an_unreadable_throw_leaves_open_dice_as_they_were():
    assert yacht(thrown(0, 1, 3, 5, 5, 6), Unread())["dice"] == (1, 3, 5, 5, 6)


def test_dice_that_cannot_have_stayed_are_not_taken_for_keepers():
    game = yacht(thrown(0, 1, 3, 5, 5, 6), thrown(1, 2, 2, 4, stayed=(2,), left=()))
    assert (game["question"]["thrown"], game["question"]["count"]) == ((2, 2, 4), 2)


def test_a_missing_die_completes_its_own_throw_and_loses_no_earlier_one():
    game = yacht(
        thrown(0, 1, 3, 5, 5, 6), thrown(1, 2, 2, 4, left=()), thrown(2, 1, 1, left=(), missing=True)
    )
    game.play(thrown(3, 1, 1, 6, stayed=(1, 1), left=()))
    assert (game["throws"], game["question"]["thrown"]) == (3, (2, 2, 4))
    game.play(Keep((5, 5)), Keep((5, 5)))
    assert game["dice"] == (1, 1, 5, 5, 6)


@pytest.mark.parametrize("answer", [Keep((5, 5)), Found((1, 3, 5, 5, 6), 1, landing=0)])
def test_an_answer_needs_a_question(answer):
    with pytest.raises(Illegal, match=r"knows which dice|not waiting"):
        yacht(thrown(0, 1, 3, 5, 5, 6), answer)


def test_a_corrected_cup_is_still_the_cameras_to_correct_again():
    game = kocka_bas(Claim(51), Doubt(), Found((1, 4), 2, landing=2), Correct((1, 3)), Correct((1, 5)))
    assert (game.each("lives"), game["picture"]) == ([3, 2, 3, 3], "/api/pictures/1/2.jpg")


def test_the_picture_of_dice_that_are_secret_for_ever_is_not_shown_with_faces_that_were_typed():
    game = kocka_bas(Throw((1, 3), shot=0), Claim(51), Believe(), Undo(), Doubt(), Throw((1, 5)), recap=False)
    assert (game["reveal"]["value"], game["picture"]) == (51, None)


def test_a_correction_forgets_no_belief_that_was_undone():
    game = kocka_bas(Throw((1, 5)), Claim(51), Doubt(), Throw((1, 3), shot=3), Claim(42), recap=False)
    game.play(Believe(), Undo(), Correct((1, 4)), Doubt())
    assert game["phase"] == "faces"


@pytest.mark.parametrize(("left", "asks"), [(None, False), ((), True)], ids=["typed", "watched"])
def test_five_alike_need_no_question_unless_a_keeper_may_lie_in_view(left, asks):
    game = yacht(thrown(0, 4, 4, 4, 4, 4), thrown(1, 4, 6, left=left))
    assert bool(game["question"]) == asks


def test_the_camera_is_trusted_afresh_in_each_turn_and_looks_for_any_number_of_dice():
    game = yacht(Throw((1, 2, 3, 4, 5)), Score("chance"), thrown(2, 1, 3, 5, 5, 6))
    assert Resolver(Window(0), game.history.position, 0).wanted.counts == {1, 2, 3, 4, 5}
    game.play(thrown(3, 2, 2, 4, left=(1, 3, 5, 5, 6), aside=((5, 5),)))
    assert game["dice"] == (2, 2, 4, 5, 5)


def test_dice_that_lie_as_they_were_bring_no_missing_die():
    game = yacht(thrown(0, 1, 3, 5, 5, 6), thrown(1, 2, 2, left=(), missing=True))
    game.play(thrown(2, 2, 2, 4, left=(2, 2)))
    assert game["throws"] == 3
